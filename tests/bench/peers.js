import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { VIEWPORT } from './errand.js';
import { timed } from './numbers.js';

const MODULES = join(import.meta.dirname, 'node_modules');

function offline(loopbackNames = []) {
  const rules = [...loopbackNames.map((name) => `MAP ${name} 127.0.0.1`), 'MAP * ~NOTFOUND', 'EXCLUDE localhost'];
  return [`--host-resolver-rules=${rules.join(', ')}`, '--no-proxy-server'];
}

/** Playwright's browser, in which page-agent runs too. */
export class Peers {
  static async start(executablePath) {
    const browser = await chromium.launch({ executablePath, args: offline() });
    return Object.assign(new Peers(), { browser, pageAgent: await bundlePageAgent() });
  }

  async withPage(url, work) {
    const page = await this.browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(0);
    try {
      await page.goto(url);
      return await work(page);
    } finally {
      await page.close();
    }
  }

  /** Times page-agent inside the page, so that no driver's time counts against it. */
  async pageAgentSnapshot(page, scope) {
    if (await page.evaluate('!globalThis.pageAgent')) await page.evaluate(this.pageAgent);
    const read = async (viewportExpansion) => {
      const start = performance.now();
      const text = await new globalThis.pageAgent.PageController({ viewportExpansion }).updateTree();
      return { text, ms: performance.now() - start };
    };
    return page.evaluate(read, scope === 'page' ? -1 : 0);
  }

  async playwrightSnapshot(page) {
    const { value, ms } = await timed(() => page.ariaSnapshot({ mode: 'ai' }));
    return { text: value, ms };
  }
}

/** Its page controller, with the overlay that it draws on every control switched off: it has no setting for that. */
async function bundlePageAgent() {
  const resolveDir = join(MODULES, '@page-agent/page-controller/dist/lib');
  const source = await readFile(join(resolveDir, 'page-controller.js'), 'utf8');
  const contents = source.replaceAll('doHighlightElements: true', 'doHighlightElements: false');
  if (contents === source) throw new Error("page-agent's overlay could not be switched off.");
  const options = {
    bundle: true,
    write: false,
    logLevel: 'error',
    globalName: 'globalThis.pageAgent',
    external: ['./SimulatorMask*'],
  };
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, ...options });
  return `${outputFiles[0].text}; undefined`;
}

/** Gives `work` a function that calls a tool of a Playwright MCP server with default settings, and its tools. */
export async function withPlaywrightMcp(executablePath, work, loopbackNames) {
  const folder = await mkdtemp(join(tmpdir(), 'errand-bench-'));
  const launchOptions = { executablePath, args: offline(loopbackNames), headless: true, chromiumSandbox: false };
  const browser = { browserName: 'chromium', isolated: true, launchOptions, contextOptions: { viewport: VIEWPORT } };
  await writeFile(join(folder, 'config.json'), JSON.stringify({ browser }));
  const command = [join(MODULES, '@playwright/mcp/cli.js'), '--config', 'config.json'];
  const server = spawn(process.execPath, command, { cwd: folder, stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  const request = requestsTo(server);
  try {
    const clientInfo = { name: 'bench', version: '1' };
    await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' })}\n`);
    const call = async (name, args) => {
      const { content, isError } = await request('tools/call', { name, arguments: args });
      if (isError) throw new Error(`Playwright MCP: ${content[0].text}`);
      return content[0].text;
    };
    return await work(call, (await request('tools/list', {})).tools);
  } finally {
    server.stdin.end();
    await exited;
    await rm(folder, { recursive: true });
  }
}

/** JSON-RPC over the server's pipes, one request at a time. */
function requestsTo(server) {
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  let id = 0;
  return async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (message.error) throw new Error(`Playwright MCP: ${message.error.message}`);
      if (message.id === id && message.result) return message.result;
    }
    throw new Error('Playwright MCP exited without an answer.');
  };
}
