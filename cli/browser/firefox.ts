import { setTimeout as sleep } from 'node:timers/promises';
import { launch, WEBDRIVER_BIDI_WEBSOCKET_ENDPOINT_REGEX } from '@puppeteer/browsers';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { z } from '../../utils/lib/zod';
import { type Engine, type EngineOptions, START_TIMEOUT_MS, WINDOW } from './engine';
import { EXTENSION_ID } from './firefox-preferences';
import { addPreferences } from './firefox-profile';

const QUIT_TIMEOUT_MS = 10_000;

const SHOW_SIDEBAR = `SidebarController.show(
  [...SidebarController.sidebars].find(([, sidebar]) => sidebar.extensionId === '${EXTENSION_ID}')[0],
)`;
const STOP_BACKGROUND = `WebExtensionPolicy.getByID('${EXTENSION_ID}').extension.terminateBackground({
  ignoreDevToolsAttached: true,
  disableResetIdleForTest: true,
})`;

/** Starts the process itself, because `puppeteer.launch` always turns Firefox's site isolation off. */
export async function startFirefox(options: EngineOptions): Promise<Engine> {
  const { uuid, restore } = await addPreferences(options);
  const firefox = launch({
    executablePath: options.executable,
    args: flagsFor(options),
    env: options.env ?? process.env,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  const endpoint = await firefox
    .waitForLineOutput(WEBDRIVER_BIDI_WEBSOCKET_ENDPOINT_REGEX, START_TIMEOUT_MS)
    .finally(restore);
  const browser = await puppeteer.connect({
    browserWSEndpoint: `${endpoint}/session`,
    protocol: 'webDriverBiDi',
    defaultViewport: null,
    networkEnabled: false,
  });
  await browser.installExtension(options.extension);

  return {
    browser,
    closed: firefox.hasClosed(),
    async showExtensionPage(page, path) {
      // `page.goto` loads a moz-extension: address but never returns.
      const url = `moz-extension://${uuid}/${path}`;
      await sendBidi(browser, 'browsingContext.navigate', { context: contextOf(page), url, wait: 'complete' });
    },
    openPanel: () => runPrivileged(browser, SHOW_SIDEBAR),
    closePanel: () => runPrivileged(browser, 'SidebarController.hide()'),
    stopBackground: () => runPrivileged(browser, STOP_BACKGROUND),
    async close() {
      await browser.close();
      await Promise.race([firefox.hasClosed(), sleep(QUIT_TIMEOUT_MS, undefined, { ref: false })]);
      await firefox.close();
    },
  };
}

function flagsFor({ profile, headed }: EngineOptions): string[] {
  const flags = ['--profile', profile, '--no-remote', '--remote-debugging-port=0', '--remote-allow-system-access'];
  flags.push('--width', String(WINDOW.width), '--height', String(WINDOW.height));
  if (!headed) flags.push('--headless');
  if (process.platform === 'darwin') flags.push('--foreground');
  if (process.platform === 'win32') flags.push('--wait-for-browser');
  return [...flags, 'about:blank'];
}

const treeSchema = z.object({ contexts: z.array(z.object({ context: z.string() })) });
const resultSchema = z.object({ exceptionDetails: z.object({ text: z.string() }).optional() });

/** Runs a script in the browser's own window. */
async function runPrivileged(browser: Browser, expression: string): Promise<void> {
  const tree = treeSchema.parse(await sendBidi(browser, 'browsingContext.getTree', { 'moz:scope': 'chrome' }));
  const result = await sendBidi(browser, 'script.evaluate', {
    expression,
    target: tree.contexts[0],
    awaitPromise: true,
  });
  const { exceptionDetails } = resultSchema.parse(result);
  if (exceptionDetails) throw new Error(exceptionDetails.text);
}

// Puppeteer has no public way to send a WebDriver BiDi command, so these two reach into it.

async function sendBidi(browser: Browser, method: string, params: object): Promise<unknown> {
  type Connection = { send(method: string, params: object): Promise<{ result: unknown }> };
  const { connection } = browser as Browser & { connection: Connection };
  return (await connection.send(method, params)).result;
}

function contextOf(page: Page): string {
  return (page.mainFrame() as unknown as { _id: string })._id;
}
