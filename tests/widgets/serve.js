import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { requireNpmPackages } from '../support/packages.js';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const bundles = new Map();

/** The libraries are large and only this suite needs them, so they have their own package.json. */
export const installLibraries = () => requireNpmPackages(HERE);

/** The routes of one application in apps/. Its page shows the widget that the query names. */
export async function routesOf(app) {
  if (!bundles.has(app)) bundles.set(app, bundle(app));
  const { outputFiles } = await bundles.get(app);
  const output = (extension) => outputFiles.find(({ path }) => path.endsWith(extension))?.text ?? '';
  return {
    '/': readFileSync(join(HERE, 'page.html'), 'utf8'),
    '/app.js': output('.js'),
    '/app.css': output('.css'),
  };
}

function bundle(app) {
  return build({
    entryPoints: [join(HERE, 'apps', app)],
    absWorkingDir: HERE,
    logLevel: 'silent',
    outdir: 'out',
    write: false,
    bundle: true,
    minify: true,
    jsx: 'automatic',
    // Not the project's, whose JSX is Preact's.
    tsconfigRaw: {},
    define: { 'process.env.NODE_ENV': '"production"', global: 'window' },
    alias: { vue: 'vue/dist/vue.esm-bundler.js' },
    loader: { '.svg': 'dataurl', '.png': 'dataurl', '.ttf': 'dataurl' },
  });
}
