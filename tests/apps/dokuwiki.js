import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { digestOf, newFolder, requirePackages, servePhp, writeFiles } from './php.js';

const ROOT = '/usr/share/dokuwiki';
const PASSWORD = 'throw-away';
const KEPT_FOLDERS = ['pages', 'attic', 'meta', 'media', 'media_attic', 'media_meta', 'locks'];
const SCRATCH_FOLDERS = ['cache', 'index', 'tmp', 'log'];
/** Pages, media, subscriptions, users, access rules and styles. Not drafts, locks, caches or the index. */
const STORED = /^(?:data\/(?:pages|media)\/.*\.\w+|data\/meta\/.*\.mlist|conf\/.*(?:auth\.php|\.ini))$/;

/** When the page `notes` was written, and when it was changed. */
export const [FIRST_REVISION, SECOND_REVISION] = [1_700_000_000, 1_700_100_000];

const PAGES = {
  start: '====== Handbook ======\n  * [[notes]]\n  * [[delete_a_page|How to delete a page]]\n  * [[missing]]\n',
  notes: '====== Notes ======\nThe kettle is new.\n===== Kitchen =====\nTea.\n===== Garden =====\nRoses.\n',
  delete_a_page: '====== How to delete a page ======\nSave it empty.\n',
};

/** Debian's DokuWiki with a small wiki of its own. Every visitor is its administrator. */
export async function serveDokuWiki() {
  requirePackages('php-cli', 'php-xml', 'dokuwiki');
  const folder = newFolder('dokuwiki');
  writeFiles(folder, {
    'prepend.php': `<?php define('DOKU_CONF', '${folder}/conf/');
      $_SERVER['PHP_AUTH_USER'] = 'admin'; $_SERVER['PHP_AUTH_PW'] = '${PASSWORD}';`,
    'conf/local.php': configuration(folder),
    'conf/plugins.local.php': "<?php $plugins['extension'] = 0; $plugins['popularity'] = 0; $plugins['testing'] = 0;",
  });
  const php = await servePhp({ root: ROOT, folder, settings: { auto_prepend_file: join(folder, 'prepend.php') } });
  const app = {
    name: 'DokuWiki',
    folder,
    url: php.url,
    drain: php.drain,
    close: php.close,
    /** Puts the data back as it was at first, and sets the interface's language. */
    async reset(language = 'en') {
      await php.drain();
      seed(folder, language);
    },
    /** A digest of what the wiki stores. */
    async state() {
      await php.drain();
      return digestOf(folder, STORED);
    },
  };
  await app.reset();
  return app;
}

function seed(folder, language) {
  for (const name of ['conf/tpl', ...KEPT_FOLDERS.map((kept) => `data/${kept}`)]) {
    rmSync(join(folder, name), { recursive: true, force: true });
  }
  for (const name of [...KEPT_FOLDERS, ...SCRATCH_FOLDERS]) mkdirSync(join(folder, 'data', name), { recursive: true });
  forgetRenderedPages(join(folder, 'data/cache'));
  const hash = createHash('sha1').update(PASSWORD).digest('hex');
  const change = (time, kind) => `${time}\t127.0.0.1\t${kind}\tnotes\tadmin\t\t\t10\n`;
  const changes = change(FIRST_REVISION, 'C') + change(SECOND_REVISION, 'E');
  writeFiles(folder, {
    language,
    'conf/acl.auth.php': '*\t@ALL\t1\n*\t@user\t8\n',
    'conf/users.auth.php': `admin:${hash}:Admin:admin@a.test:admin,user\nbo:${hash}:Bo:bo@a.test:user\n`,
    ...Object.fromEntries(Object.entries(PAGES).map(([id, text]) => [`data/pages/${id}.txt`, text])),
    [`data/attic/notes.${FIRST_REVISION}.txt.gz`]: gzipSync('====== Notes ======\nThe kettle is old.\n'),
    [`data/attic/notes.${SECOND_REVISION}.txt.gz`]: gzipSync(PAGES.notes),
    'data/meta/notes.changes': changes,
    'data/meta/_dokuwiki.changes': changes,
    'data/meta/start.mlist': 'admin every 1\n',
    'data/media/logo.png': readFileSync(`${ROOT}/lib/tpl/dokuwiki/images/logo.png`),
  });
  utimesSync(join(folder, 'data/pages/notes.txt'), SECOND_REVISION, SECOND_REVISION);
}

/** Scripts and styles stay in the cache, since they are slow to build. */
function forgetRenderedPages(cache) {
  const rendered = readdirSync(cache, { recursive: true }).filter((path) => /\.(?:i|xhtml|metadata)$/.test(path));
  for (const path of rendered) rmSync(join(cache, path));
}

function configuration(folder) {
  const settings = {
    savedir: `${folder}/data`,
    useacl: 1,
    superuser: '@admin',
    subscribers: 1,
    profileconfirm: 0,
    autopasswd: 0,
    passcrypt: 'sha1',
    updatecheck: 0,
    dnslookups: 0,
  };
  const lines = Object.entries(settings).map(([name, value]) => `$conf['${name}'] = ${JSON.stringify(value)};`);
  return `<?php ${lines.join(' ')} $conf['lang'] = file_get_contents('${folder}/language');`;
}
