import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { Failure } from '../../utils/lib/failure';
import type { BrowserName } from './engine';

const PLACES = {
  chromium: {
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    macApps: ['Chromium.app/Contents/MacOS/Chromium', 'Google Chrome.app/Contents/MacOS/Google Chrome'],
    windowsPrograms: ['Chromium/Application/chrome.exe', 'Google/Chrome/Application/chrome.exe'],
  },
  firefox: {
    commands: ['firefox', 'firefox-esr'],
    macApps: ['Firefox.app/Contents/MacOS/firefox', 'Firefox Developer Edition.app/Contents/MacOS/firefox'],
    windowsPrograms: ['Mozilla Firefox/firefox.exe', 'Firefox Developer Edition/firefox.exe'],
  },
};
const LARGEST_WRAPPER_BYTES = 20_000;

export function pathVariableOf(name: BrowserName): string {
  return `ERRAND_${name.toUpperCase()}`;
}

/** The path of an installed browser, if there is one that we can drive. */
export function findBrowser(name: BrowserName, env = process.env, platform = process.platform): string | undefined {
  const variable = pathVariableOf(name);
  const chosen = env[variable];
  if (!chosen) return candidates(name, env, platform).find((path) => existsSync(path) && !isSnap(path));
  if (!existsSync(chosen)) throw new Failure(`${variable} is ${chosen}, which does not exist. Correct it or unset it.`);
  return chosen;
}

function candidates(name: BrowserName, env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const { commands, macApps, windowsPrograms } = PLACES[name];
  if (platform === 'darwin') return within(['/Applications', join(env.HOME ?? homedir(), 'Applications')], macApps);
  if (platform === 'win32')
    return within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], windowsPrograms);
  return within(env.PATH?.split(delimiter) ?? [], commands);
}

function within(folders: (string | undefined)[], files: string[]): string[] {
  return files.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : [])));
}

/** A snap, or Ubuntu's script that starts one. Its confinement hides our profile and the build from it. */
function isSnap(path: string): boolean {
  if (basename(realpathSync(path)) === 'snap') return true;
  const stats = statSync(path);
  return stats.isFile() && stats.size < LARGEST_WRAPPER_BYTES && readFileSync(path, 'utf8').includes('/snap/bin/');
}
