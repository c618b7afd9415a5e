import { mkdtempSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure, messageOf } from '../../utils/lib/failure';
import { extensionDirectory } from '../build';
import { startChromium } from './chromium';
import type { BrowserName, Engine, EngineOptions } from './engine';
import { startFirefox } from './firefox';
import { obtainBrowser } from './obtain';
import { sandboxAdvice } from './sandbox';

const STARTERS = { chromium: startChromium, firefox: startFirefox };

/** Without a `profile` folder, the browser gets a fresh one that is deleted afterwards. */
export type LaunchOptions = Partial<Omit<EngineOptions, 'executable'>>;

export function hasDisplay(env = process.env): boolean {
  return process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Starts a browser with the built extension. The browser never outlives this process's exit. */
export async function launchBrowser(name: BrowserName, options: LaunchOptions = {}): Promise<Engine> {
  const { headed = false, extension = extensionDirectory(name), env = process.env } = options;
  if (headed && !hasDisplay(env)) {
    throw new Failure('There is no display to open a browser on. Run this on a desktop, or under xvfb-run.');
  }
  const executable = await obtainBrowser(name);
  const profile = options.profile ?? mkdtempSync(join(tmpdir(), 'errand-profile-'));
  const discardProfile = () => {
    process.off('exit', discardProfile);
    if (!options.profile) rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    await mkdir(profile, { recursive: true });
    const engine = await STARTERS[name]({ ...options, executable, extension, profile, headed });
    return { ...engine, close: () => engine.close().finally(discardProfile) };
  } catch (error) {
    const advice = name === 'chromium' ? sandboxAdvice(messageOf(error)) : '';
    throw new Failure(`Could not start ${executable}: ${messageOf(error)}${advice}`);
  } finally {
    // Added after the driver's own exit handler, which ends the browser, so that nothing still writes there.
    process.on('exit', discardProfile);
  }
}
