// Measures reading and acting on pages, beside Playwright and page-agent.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { obtainBrowser } from '../../cli/browser/obtain';
import { parseFlags, WrongCall } from '../../cli/common/flags';
import { main } from '../../cli/common/main';
import { z } from '../../utils/lib/zod';
import { requireNpmPackages } from '../support/packages.js';
import { servePages } from '../support/pages.js';
import { startErrand } from './errand.js';
import { applicationPage, busyPage, counterPage, SAMPLE_PAGES, tablePage } from './generated-pages.js';
import { reportOf } from './report.js';

const MEASURES = ['click', 'firefox', 'pages', 'view', 'scaling', 'prompt', 'task', 'overhead'];
const USAGE = `npm run bench -- [--pages FOLDER] [--only MEASURE]... [--verbose]
npm run bench panel       the panel with a long history
npm run bench tasks       ten tasks on real applications, beside Playwright MCP
npm run bench mcp         five tasks through Errand's MCP server and Playwright's
npm run bench long-runs   a long task, delegates and a batch

  --pages FOLDER   read the saved .html pages in FOLDER, in place of three generated ones
  --only MEASURE   one of ${MEASURES.join(', ')}; repeatable
  --verbose        list each missed control and lost text`;
const flagsSchema = z.object({
  pages: z.string().optional(),
  verbose: z.boolean().optional(),
  help: z.boolean().optional(),
  only: z.array(z.enum(MEASURES, `must be one of ${MEASURES.join(', ')}`)).default(MEASURES),
});
const ROWS_IN_10_000_NODES = 625;
/** A saved page may load nothing and run nothing. */
const SEALED = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'";

await main(async () => {
  const { flags, words } = parseFlags(process.argv.slice(2), flagsSchema);
  if (words.length > 0) throw new WrongCall(`${JSON.stringify(words[0])} is not expected here.\n\n${USAGE}`);
  if (flags.help) {
    console.log(USAGE);
    return 0;
  }
  const saved = flags.pages ? savedPagesIn(resolve(process.env.INIT_CWD ?? '.', flags.pages)) : SAMPLE_PAGES;
  requireNpmPackages(import.meta.dirname);
  const { Peers } = await import('./peers.js');
  const measures = {
    ...(await import('./measures.js')),
    ...(await import('./clicks.js')),
    ...(await import('./overhead.js')),
    ...(await import('./whole-pages.js')),
  };

  const load = loadavg()[0].toFixed(1);
  const executable = await obtainBrowser('chromium');
  const [site, errand, peers] = await Promise.all([serveSite(saved), startErrand(), Peers.start(executable)]);
  try {
    const rows = [];
    for (const name of flags.only) {
      console.error(`Measuring: ${name}`);
      rows.push(
        ...(await measures[name]({
          site,
          errand,
          peers,
          executable,
          pageNames: Object.keys(saved),
          verbose: flags.verbose,
        })),
      );
    }
    const machine = `${cpus().length} cores (${cpus()[0].model.trim()}), load ${load} at the start`;
    console.log(`\nChromium ${peers.browser.version()}, ${machine}.\n\n${reportOf(rows)}`);
    return 0;
  } finally {
    await Promise.all([errand.engine.close(), peers.browser.close()]);
    await site.close();
  }
});

function savedPagesIn(folder) {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => /\.html?$/.test(file)) : [];
  if (files.length === 0) throw new WrongCall(`--pages must be a folder with .html files, and ${folder} is not.`);
  return Object.fromEntries(files.map((file) => [file.replace(/\.html?$/, ''), readFileSync(join(folder, file))]));
}

function serveSite(saved) {
  const sealed = Object.entries(saved).map(([name, html]) => [
    `/saved/${encodeURIComponent(name)}`,
    (_, response) => {
      response.setHeader('content-security-policy', SEALED);
      return html;
    },
  ]);
  const generated = {
    '/quiet': counterPage(20),
    '/10000-nodes': counterPage(ROWS_IN_10_000_NODES),
    '/100000-nodes': counterPage(10 * ROWS_IN_10_000_NODES),
    '/busy': busyPage,
    '/busy/data': '[1, 2, 3]',
    '/application': applicationPage,
    '/1000': tablePage(1000),
    '/10000': tablePage(10_000),
  };
  return servePages({ ...generated, ...Object.fromEntries(sealed) });
}
