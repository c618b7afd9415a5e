// Where each browser looks for a user's native messaging hosts.
import { join } from 'node:path';
import { NATIVE_HOST } from '../../utils/protocol/clients';
import type { BrowserName } from '../browser/engine';

/** A browser's own folder, which it makes at its first start: in ~/.config, Application Support and the local app data. */
const CHROMIUM_FAMILY = [
  { title: 'Chrome', linux: 'google-chrome', darwin: 'Google/Chrome', vendor: 'Google/Chrome' },
  { title: 'Chromium', linux: 'chromium', darwin: 'Chromium', vendor: 'Chromium' },
  { title: 'Edge', linux: 'microsoft-edge', darwin: 'Microsoft Edge', vendor: 'Microsoft/Edge' },
];

export interface Place {
  title: string;
  engine: BrowserName;
  /** The browser has been used here if one of these folders exists. */
  signs: string[];
  manifest: string;
  /** On Windows, this key names the manifest. */
  registryKey?: string;
}

export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
}

const FILE = `${NATIVE_HOST}.json`;

export function placesOn({ platform, home, env }: Machine, ownFolder: string): Place[] {
  if (platform === 'win32') {
    const place = (title: string, engine: BrowserName, sign: string, vendor: string): Place => ({
      title,
      engine,
      signs: [sign],
      manifest: join(ownFolder, `${title}.json`),
      registryKey: `HKCU\\Software\\${vendor.replace('/', '\\')}\\NativeMessagingHosts\\${NATIVE_HOST}`,
    });
    const local = env.LOCALAPPDATA ?? join(home, 'AppData', 'Local');
    const roaming = env.APPDATA ?? join(home, 'AppData', 'Roaming');
    return [
      ...CHROMIUM_FAMILY.map(({ title, vendor }) => place(title, 'chromium', join(local, vendor), vendor)),
      place('Firefox', 'firefox', join(roaming, 'Mozilla'), 'Mozilla'),
    ];
  }

  const isMac = platform === 'darwin';
  const base = isMac ? join(home, 'Library', 'Application Support') : env.XDG_CONFIG_HOME || join(home, '.config');
  const firefox = isMac
    ? { signs: [join(base, 'Firefox')], manifest: join(base, 'Mozilla', 'NativeMessagingHosts', FILE) }
    : {
        signs: [join(home, '.mozilla'), join(base, 'mozilla')],
        manifest: join(home, '.mozilla', 'native-messaging-hosts', FILE),
      };
  return [
    ...CHROMIUM_FAMILY.map(({ title, linux, darwin }): Place => {
      const folder = join(base, isMac ? darwin : linux);
      return { title, engine: 'chromium', signs: [folder], manifest: join(folder, 'NativeMessagingHosts', FILE) };
    }),
    { title: 'Firefox', engine: 'firefox', ...firefox },
  ];
}
