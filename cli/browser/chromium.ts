import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { type Engine, type EngineOptions, firstTab, START_TIMEOUT_MS, WINDOW } from './engine';

export async function startChromium(options: EngineOptions): Promise<Engine> {
  const wasUsed = existsSync(join(options.profile, 'Default'));
  const browser = await puppeteer.launch({
    executablePath: options.executable,
    // Puppeteer's own flags turn off popup blocking, timer throttling and more that a user's browser has.
    ignoreDefaultArgs: true,
    args: flagsFor(options),
    env: options.env,
    pipe: true,
    defaultViewport: null,
    networkEnabled: false,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: START_TIMEOUT_MS,
  });
  if (wasUsed) await forgetBackground(browser, options.extension);
  const origin = `chrome-extension://${await browser.installExtension(options.extension)}`;

  return {
    browser,
    closed: new Promise((resolve) => browser.once('disconnected', resolve)),
    async showExtensionPage(page, path) {
      await page.goto(`${origin}/${path}`);
    },
    openPanel: (page) => callSidePanel(page, 'open'),
    closePanel: (page) => callSidePanel(page, 'close'),
    async stopBackground() {
      const [page] = await browser.pages();
      const session = await page?.createCDPSession();
      await session?.send('ServiceWorker.enable');
      await session?.send('ServiceWorker.stopAllWorkers');
      await session?.detach();
    },
    close: () => browser.close(),
  };
}

/**
 * A profile that was used before would start its cached copy of an earlier build's background.
 * Loading the extension twice drops that too, but can leave the new background starting for ever.
 */
async function forgetBackground(browser: Browser, extension: string): Promise<void> {
  const page = await firstTab(browser);
  const session = await page.createCDPSession();
  await session.send('Storage.clearDataForOrigin', {
    origin: `chrome-extension://${idOfUnpacked(extension)}`,
    storageTypes: 'service_workers',
  });
  await session.detach();
}

/** Chromium names an unpacked extension by the hash of its folder's path, written in the letters a to p. */
export function idOfUnpacked(folder: string): string {
  const path = Buffer.from(realpathSync.native(folder), process.platform === 'win32' ? 'utf16le' : 'utf8');
  const digits = createHash('sha256').update(path).digest('hex').slice(0, 32);
  return digits.replace(/./g, (digit) => 'abcdefghijklmnop'.charAt(Number.parseInt(digit, 16)));
}

/** The driver's calls count as the user gesture that this needs. */
async function callSidePanel(extensionPage: Page, method: 'open' | 'close'): Promise<void> {
  await extensionPage.evaluate(
    `chrome.windows.getCurrent().then(({ id }) => chrome.sidePanel.${method}({ windowId: id }))`,
  );
}

function flagsFor({ profile, headed, loopbackNames }: EngineOptions): string[] {
  const flags = [
    `--user-data-dir=${profile}`,
    `--window-size=${WINDOW.width},${WINDOW.height}`,
    '--enable-unsafe-extension-debugging',
    '--no-first-run',
    '--no-default-browser-check',
    // It ends with our pipe, which it takes for a crash.
    '--hide-crash-restore-bubble',
    '--disable-search-engine-choice-screen',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-dev-shm-usage',
    // The system's keyring would ask for a password.
    '--password-store=basic',
    '--use-mock-keychain',
  ];
  if (!headed) flags.push('--headless', '--mute-audio');
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  if (loopbackNames) {
    const mapped = loopbackNames.map((name) => `MAP ${name} 127.0.0.1`);
    const rules = [...mapped, 'MAP * ~NOTFOUND', 'EXCLUDE localhost', 'EXCLUDE 127.0.0.1'];
    flags.push(`--host-resolver-rules=${rules.join(',')}`, '--no-proxy-server');
  }
  return [...flags, 'about:blank'];
}
