import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Browser, detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } from '@puppeteer/browsers';
import { Failure, messageOf } from '../../utils/lib/failure';
import { installDebianPackages, isRootOnDebian } from '../debian';
import { withLock } from '../lock.js';
import { cacheDirectory } from '../paths';
import type { BrowserName } from './engine';
import { findBrowser, pathVariableOf } from './find';

const DEBIAN_PACKAGES = { chromium: 'chromium', firefox: 'firefox-esr' };
const DOWNLOADS = { chromium: Browser.CHROME, firefox: Browser.FIREFOX };

/** The path of a browser. One that is missing is installed from Debian's packages, or else downloaded. */
export async function obtainBrowser(name: BrowserName): Promise<string> {
  const installed = findBrowser(name);
  if (installed) return installed;
  try {
    return await withLock(join(cacheDirectory(), 'install.lock'), async () => {
      const present = findBrowser(name) ?? (await findDownloaded(name));
      return present ?? (isRootOnDebian() ? installPackage(name) : download(name));
    });
  } catch (error) {
    const remedy = `Install it, or set ${pathVariableOf(name)} to its path.`;
    throw new Failure(`Could not get ${name}: ${messageOf(error)}\n${remedy}`);
  }
}

async function findDownloaded(name: BrowserName): Promise<string | undefined> {
  const downloaded = await getInstalledBrowsers({ cacheDir: cacheDirectory() });
  return downloaded.find((each) => each.browser === DOWNLOADS[name] && existsSync(each.executablePath))?.executablePath;
}

function installPackage(name: BrowserName): string {
  console.error(`${name} is not installed.`);
  installDebianPackages([DEBIAN_PACKAGES[name], 'fonts-liberation']);
  const installed = findBrowser(name);
  if (!installed) throw new Error('its package is installed, but its program is not on the PATH.');
  return installed;
}

async function download(name: BrowserName): Promise<string> {
  const cacheDir = cacheDirectory();
  console.error(`${name} is not installed. Downloading it into ${cacheDir}…`);
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('there is no download for this system.');
  const browser = DOWNLOADS[name];
  const buildId = await resolveBuildId(browser, platform, 'stable');
  return (await install({ browser, buildId, platform, cacheDir })).executablePath;
}
