import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'wxt';
import { SHORTCUT_SLOTS } from './utils/protocol/routines';

const QUICK_TASK_KEYS = 'Alt+Shift+K';
const PANEL_KEYS = 'Alt+Shift+J';
const STOP_KEYS = 'Alt+Shift+Q';

/** Each global that this file exports a stand-in for is imported from it. */
function nativeImports(): Record<string, [string, string]> {
  const file = fileURLToPath(new URL('utils/page/probe/main/natives.ts', import.meta.url));
  const names = readFileSync(file, 'utf8').match(/(?<=^export const )\w+/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name, [file, name]]));
}

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  modules: ['@wxt-dev/webextension-polyfill'],
  vite: () => ({
    resolve: {
      alias: [
        // json5's build carries old polyfills that call `Function`, which Mozilla's linter flags. Its source has none.
        { find: /^json5$/, replacement: 'json5/lib/index.js' },
        {
          find: /^.*\/zipToArrayBuffer\.js$/,
          replacement: fileURLToPath(new URL('utils/files/parsers/zip.ts', import.meta.url)),
        },
      ],
    },
  }),
  hooks: {
    // Despite `imports: false`, WXT adds an import wherever it sees a word such as "browser", even in a pattern.
    'config:resolved'({ config }) {
      Object.assign(config.imports, { autoImport: false });
    },
    // Without these character maps, pdf.js drops Chinese, Japanese and Korean text whose font is not embedded.
    'build:publicAssets'(_, files) {
      const folder = fileURLToPath(new URL('node_modules/pdfjs-dist/cmaps/', import.meta.url));
      for (const name of readdirSync(folder)) files.push({ absoluteSrc: folder + name, relativeDest: `cmaps/${name}` });
    },
    'vite:build:extendConfig'([first], { build }) {
      if (build && first?.name === 'probe')
        build.rolldownOptions = { ...build.rolldownOptions, transform: { inject: nativeImports() } };
      // The licences of bundled libraries ask to be passed on with their code. The page scripts hold none.
      if (!build || !first || ['page', 'probe', 'recorder', 'sandbox'].includes(first.name)) return;
      build.license = { fileName: `licences/${first.inputPath.endsWith('.html') ? 'pages' : first.name}.md` };
    },
  },
  zip: {
    // Only what the build reads, so that no stray file of a checkout is sent to a store.
    excludeSources: ['**'],
    includeSources: [
      '{components,entrypoints,public,utils}/**',
      '{package.json,package-lock.json,tsconfig.json,wxt.config.ts,LICENSE}',
      'docs/releasing.md',
    ],
  },
  manifest: ({ browser }) => {
    const isFirefox = browser === 'firefox';
    return {
      name: 'Errand',
      description: '__MSG_extensionDescription__',
      default_locale: 'en',
      // docs/privacy.md gives the reason for each.
      permissions: [
        'alarms',
        'contextMenus',
        'declarativeNetRequestWithHostAccess',
        'notifications',
        'scripting',
        'storage',
        'tabGroups',
        'tabs',
        'unlimitedStorage',
        'webNavigation',
        'webRequest',
        ...(isFirefox ? ['cookies', 'webRequestBlocking'] : ['offscreen', 'sidePanel']),
      ],
      optional_permissions: ['nativeMessaging'],
      host_permissions: ['<all_urls>'],
      // Every run is written to the history, which a private window must not leave.
      incognito: 'not_allowed',
      omnibox: { keyword: 'errand' },
      // Firefox's default policy upgrades http://, which would cut off a model server on the local network.
      content_security_policy: {
        // A model's script runs in WebAssembly: in Chrome's sandboxed page, and in Firefox, which has none, in a worker.
        extension_pages: `script-src 'self'${isFirefox ? " 'wasm-unsafe-eval'" : ''}; object-src 'self'; img-src 'self' blob: data:`,
        ...(!isFirefox && {
          sandbox: "sandbox allow-scripts; default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:",
        }),
      },
      commands: {
        [isFirefox ? '_execute_sidebar_action' : 'open-panel']: {
          suggested_key: { default: PANEL_KEYS },
          description: '__MSG_commandOpenPanel__',
        },
        _execute_action: { suggested_key: { default: QUICK_TASK_KEYS }, description: '__MSG_commandQuickTask__' },
        stop: { suggested_key: { default: STOP_KEYS }, description: '__MSG_commandStop__' },
        // The user chooses the keys for these.
        ...Object.fromEntries(
          Array.from({ length: SHORTCUT_SLOTS }, (_, index) => [
            `routine-${index + 1}`,
            { description: `__MSG_commandRoutine__ ${index + 1}` },
          ]),
        ),
      },
      ...(isFirefox
        ? {
            browser_specific_settings: {
              gecko: {
                id: 'errand@errand.invalid',
                strict_min_version: '147.0',
                data_collection_permissions: { required: ['browsingActivity', 'websiteContent'] },
              },
            },
          }
        : { minimum_chrome_version: '135' }),
    };
  },
});
