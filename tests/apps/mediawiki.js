import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheDirectory } from '../../cli/paths';
import { Failure, messageOf } from '../../utils/lib/failure';
import { newFolder, requirePackages, servePhp, writeFiles } from './php.js';

const SEED = `<?php
  require getenv('MW_INSTALL_PATH') . '/maintenance/CommandLineInc.php';
  $pages = MediaWiki\\MediaWikiServices::getInstance()->getWikiPageFactory();
  foreach (json_decode(file_get_contents(__DIR__ . '/edits.json')) as $edit) {
    $title = Title::newFromText($edit->title);
    $user = User::createNew($edit->user) ?? User::newFromName($edit->user);
    $content = ContentHandler::makeContent($edit->text, $title);
    $pages->newFromTitle($title)->doUserEditContent($content, $user, $edit->summary ?? '');
    DeferredUpdates::doUpdates();
  }`;

/**
 * Debian's MediaWiki on SQLite, after these `edits` of `{ title, text, user, summary }`. Every visitor is its
 * administrator.
 */
export async function serveMediaWiki(edits) {
  requirePackages('php-cli', 'php-sqlite3', 'php-xml', 'php-intl', 'php-mbstring');
  const root = unpackMediaWiki();
  const folder = newFolder('mediawiki');
  const [data, seeded] = [join(folder, 'data'), join(folder, 'seeded')];
  install(root, folder, edits);
  cpSync(data, seeded, { recursive: true });
  writeFiles(folder, { 'prepend.php': `<?php define('MW_CONFIG_FILE', '${folder}/settings.php');` });
  const php = await servePhp({ root, folder, settings: { auto_prepend_file: join(folder, 'prepend.php') } });
  return {
    name: 'MediaWiki',
    database: join(data, 'wiki.sqlite'),
    url: php.url,
    drain: php.drain,
    close: php.close,
    async reset() {
      await php.drain();
      rmSync(data, { recursive: true });
      cpSync(seeded, data, { recursive: true });
    },
  };
}

/** Installing the package would bring a web server and start it on every interface, so it is only unpacked. */
function unpackMediaWiki() {
  const home = join(cacheDirectory(), 'mediawiki');
  if (!existsSync(home)) {
    console.error(`Unpacking Debian's MediaWiki into ${home}…`);
    mkdirSync(dirname(home), { recursive: true });
    const cwd = mkdtempSync(`${home}-`);
    try {
      execFileSync('apt-get', ['-qq', 'download', 'mediawiki', 'mediawiki-classes'], { cwd, stdio: 'pipe' });
      for (const file of readdirSync(cwd)) execFileSync('dpkg-deb', ['--extract', file, 'files'], { cwd });
      renameSync(join(cwd, 'files'), home);
    } catch (error) {
      throw new Failure(`Could not get Debian's MediaWiki. Run apt-get update, then try again. ${messageOf(error)}`);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  }
  return join(home, 'usr/share/mediawiki');
}

function install(root, folder, edits) {
  const env = { ...process.env, MW_INSTALL_PATH: root, MW_CONFIG_FILE: join(folder, 'settings.php') };
  const run = (...args) => execFileSync('php', args, { env, stdio: 'pipe' });
  const database = ['--dbtype=sqlite', '--dbname=wiki', `--dbpath=${folder}/data`];
  const site = [`--confpath=${folder}`, '--scriptpath=', '--skins=Vector', '--pass=throw-away-wiki'];
  run(join(root, 'maintenance/install.php'), ...database, ...site, 'Town Wiki', 'Admin');
  writeFiles(folder, { 'settings.php': configuration(folder), 'seed.php': SEED, 'edits.json': JSON.stringify(edits) });
  run(join(folder, 'seed.php'));
  run(join(root, 'maintenance/runJobs.php'));
}

function configuration(folder) {
  return `<?php
    use MediaWiki\\Session\\{ImmutableSessionProviderWithCookie, SessionInfo, UserInfo};
    require '${folder}/LocalSettings.php';
    $wgServer = WebRequest::detectServer();
    $wgCacheDirectory = '${folder}/cache';
    $wgUploadDirectory = '${folder}/images';
    $wgEnableEmail = $wgPingback = $wgUseInstantCommons = false;
    $wgJobRunRate = 100;
    class EveryoneIsAdmin extends ImmutableSessionProviderWithCookie {
      function provideSessionInfo(WebRequest $request) {
        return new SessionInfo(SessionInfo::MAX_PRIORITY, [
          'provider' => $this, 'id' => $this->hashToSessionId('Admin'),
          'userInfo' => UserInfo::newFromName('Admin', true), 'persisted' => true, 'forceUse' => true,
        ]);
      }
    }
    $wgSessionProviders = [['class' => EveryoneIsAdmin::class]];`;
}
