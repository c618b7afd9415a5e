import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { newFolder, requirePackages, servePhp, writeFiles } from './php.js';
import { startServer } from './server-process.js';

export const ACCOUNT = { user: 'admin', password: 'throw-away' };

/** What people write and set. Not autosaves, revisions, locks, sessions or view preferences. */
const STORED = [
  "SELECT ID, post_title, post_content, post_status FROM wp_posts WHERE post_status NOT IN ('auto-draft', 'inherit') AND post_type IN ('post', 'page')",
  'SELECT comment_ID, comment_content, comment_approved FROM wp_comments',
  'SELECT user_login, user_pass, user_email, display_name FROM wp_users',
  "SELECT user_id, meta_value FROM wp_usermeta WHERE meta_key = 'wp_capabilities'",
  "SELECT name, slug FROM wp_terms JOIN wp_term_taxonomy USING (term_id) WHERE taxonomy IN ('category', 'post_tag')",
  "SELECT option_value FROM wp_options WHERE option_name REGEXP '^(blog|default_|comment|posts_per|users_can|admin_email$|active_plugins|date_format|start_of_week|timezone)'",
];

const CONTENT = `
  foreach (['Opening hours', 'Summer party', 'Old price list'] as $title) {
    $post = wp_insert_post(['post_title' => $title, 'post_status' => 'publish', 'post_author' => 1,
      'post_content' => "<!-- wp:paragraph --><p>About: $title.</p><!-- /wp:paragraph -->"]);
  }
  wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => 'Bo', 'comment_content' => 'Is this still valid?', 'comment_approved' => 0]);
  wp_insert_user(['user_login' => 'bo', 'user_pass' => '${ACCOUNT.password}', 'user_email' => 'bo@a.test', 'role' => 'author']);`;

const SELECT = `$rows = (new mysqli('localhost', 'root', '', 'site', 0, $argv[1]))->query($argv[2])->fetch_all(MYSQLI_ASSOC);
  echo json_encode($rows, JSON_INVALID_UTF8_SUBSTITUTE);`;

/**
 * Debian's WordPress on a MariaDB of its own, with the members of `serveDokuWiki`'s result, and `select`.
 * `content` is PHP that fills the new site. Every visitor is its administrator, unless `needsLogin` is set.
 */
export async function serveWordPress({ content = CONTENT, needsLogin = false } = {}) {
  requirePackages('php-cli', 'php-mysql', 'php-xml', 'mariadb-server-core', 'mariadb-client');
  // The package wants some web server. This one starts no service.
  requirePackages('micro-httpd', 'wordpress', 'wordpress-theme-twentytwentythree');
  const folder = newFolder('wordpress');
  const root = join(folder, 'site');
  const database = await startDatabase(folder);
  execFileSync('cp', ['-rL', '/usr/share/wordpress', root]);
  writeFiles(root, {
    'wp-config.php': configuration(database.socket),
    'wp-content/mu-plugins/alone.php': `<?php
      function wp_mail() { return true; }
      add_filter('pre_option_show_avatars', '__return_zero');
      add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site calls no server.'));
      ${needsLogin ? '' : 'function wp_validate_auth_cookie() { return wp_installing() ? false : 1; }'}`,
  });
  const install = `define('WP_INSTALLING', true); $_SERVER['HTTP_HOST'] = 'localhost';
    require 'wp-load.php'; require 'wp-admin/includes/upgrade.php';
    wp_install('Handbook', '${ACCOUNT.user}', 'admin@a.test', true, '', '${ACCOUNT.password}'); ${content}`;
  execFileSync('php', ['-r', install], { cwd: root });
  const dump = database.run('mariadb-dump');
  const php = await servePhp({ root, folder, settings: { 'opcache.enable_cli': 1 } });
  /** The rows that `sql` selects. */
  const select = (sql) => JSON.parse(execFileSync('php', ['-r', SELECT, database.socket, sql], { maxBuffer: 2 ** 26 }));
  return {
    name: 'WordPress',
    folder,
    url: php.url,
    drain: php.drain,
    select,
    async reset() {
      await php.drain();
      database.run('mariadb', dump);
    },
    async state() {
      await php.drain();
      return createHash('sha256')
        .update(JSON.stringify(STORED.map(select)))
        .digest('hex');
    },
    async close() {
      await database.stop();
      await php.close();
    },
  };
}

async function startDatabase(folder) {
  const socket = join(folder, 'mariadb.sock');
  mkdirSync(join(folder, 'data/site'), { recursive: true });
  const flags = ['--no-defaults', `--datadir=${folder}/data`, `--socket=${socket}`, `--user=${userInfo().username}`];
  // Only its owner can enter the folder, so the server needs no accounts.
  const light = ['--skip-networking', '--skip-grant-tables', '--skip-innodb', '--default-storage-engine=MyISAM'];
  const { stop } = await startServer('/usr/sbin/mariadbd', [...flags, ...light], /ready for connections/);
  const run = (client, input) =>
    execFileSync(client, ['--no-defaults', `--socket=${socket}`, 'site'], { input, maxBuffer: 2 ** 26 });
  return { socket, run, stop };
}

const configuration = (socket) => `<?php
  const DB_NAME = 'site', DB_USER = 'root', DB_PASSWORD = '', DB_HOST = 'localhost:${socket}', DB_CHARSET = 'utf8mb4';
  const DISABLE_WP_CRON = true, AUTOMATIC_UPDATER_DISABLED = true;
  define('WP_HOME', "http://$_SERVER[HTTP_HOST]");
  define('WP_SITEURL', WP_HOME);
  $table_prefix = 'wp_';
  require_once ABSPATH . 'wp-settings.php';`;
