// The links from an agent to the extension, each checked by itself.
import { existsSync, readFileSync } from 'node:fs';
import { messageOf } from '../../utils/lib/failure';
import { BROWSER_NAMES, type BrowserName } from '../browser/engine';
import { MCP } from '../common/names';
import { readJson } from '../project.js';
import { Client } from './client';
import type { Place } from './places';
import { NO_PROFILE, registrationAt, starterPath, starterScript, usedPlaces } from './registration';
import { linksToRunningBrowser, NoBrowser } from './socket-link';

const PATIENCE_MS = 10_000;
const INSTALL = `Run "${MCP} install".`;

export interface Finding {
  text: string;
  /** Absent if the link is sound. */
  remedy?: string;
}

export async function checkLinks(): Promise<{ findings: Finding[]; isReachable: boolean }> {
  const places = usedPlaces();
  const running = (await Promise.all(BROWSER_NAMES.map(checkRunning))).flatMap((finding) => finding ?? []);
  const findings = [
    ...(places.length > 0 ? places.map(checkRegistration) : [NO_BROWSER]),
    ...(places.some(registrationAt) ? [checkStarter()] : []),
    ...(running.length > 0 ? running : [NOT_RUNNING]),
  ];
  return { findings, isReachable: running.some(({ remedy }) => !remedy) };
}

const NO_BROWSER: Finding = { text: NO_PROFILE, remedy: `Start your browser once. ${INSTALL}` };

const NOT_RUNNING: Finding = {
  text: 'No browser has started the host.',
  remedy: `Start your browser, open Errand's Settings and turn on the switch under "Other agents". Chrome then takes about a minute. If it is on, that page says why the host does not start. The browser that "npm start" opens is not registered.`,
};

function checkRegistration(place: Place): Finding {
  const { title, manifest } = place;
  const registration = registrationAt(place);
  if (registration?.path !== starterPath()) return { text: `${title} does not know the host.`, remedy: INSTALL };
  const ids = registration.allowed_origins.map((origin) => origin.split('/')[2]).join(', ');
  return { text: `${title} knows the host from ${manifest}${ids && `, for the extension ${ids}`}.` };
}

function checkStarter(): Finding {
  const path = starterPath();
  if (!existsSync(path)) return { text: `${path} is missing.`, remedy: INSTALL };
  if (readFileSync(path, 'utf8') === starterScript()) return { text: `${path} starts this copy of Errand.` };
  return { text: `${path} starts another copy of Errand or of Node, which may be gone.`, remedy: INSTALL };
}

async function checkRunning(browser: BrowserName): Promise<Finding | undefined> {
  const own: string = readJson('package.json').version;
  const client = new Client('errand doctor', linksToRunningBrowser(browser));
  const giveUp = setTimeout(() => client.close(), PATIENCE_MS);
  try {
    const { version } = await client.request('getVersion', {});
    if (version === own) return { text: `Errand ${version} answers in ${browser}.` };
    return { text: `Errand in ${browser} is ${version}, and this command is ${own}.`, remedy: 'Update the older one.' };
  } catch (error) {
    if (error instanceof NoBrowser) return undefined;
    return { text: `Errand in ${browser} does not answer. ${messageOf(error)}`, remedy: 'Restart the browser.' };
  } finally {
    clearTimeout(giveUp);
    await client.close();
  }
}
