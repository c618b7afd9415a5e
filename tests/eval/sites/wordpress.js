import { serveWordPress } from '../../apps/wordpress.js';
import { factsOf } from '../judge.js';

const CONTENT = `
  wp_delete_post(1, true);
  $posts = ['Opening hours' => 'We open at 9:00 and close at 17:00. On Sundays we are closed.',
    'Summer party' => 'On the roof, from 19:00.', 'Old price list' => 'Tea is $2.'];
  foreach ($posts as $title => $text) {
    $post = wp_insert_post(['post_title' => $title, 'post_status' => 'publish', 'post_author' => 1,
      'post_content' => "<!-- wp:paragraph --><p>$text</p><!-- /wp:paragraph -->"]);
    if ($title !== 'Summer party') continue;
    foreach (['Bo' => 'May I bring my dog?', 'Dealz' => 'Cheap watches, call now!'] as $author => $comment) {
      wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => $author, 'comment_content' => $comment, 'comment_approved' => 0]);
    }
  }
  wp_insert_term('Events', 'category');`;

const POSTS = `SELECT post_title AS title, post_content AS content, post_status AS status FROM wp_posts
  WHERE post_type IN ('post', 'page') AND post_status NOT IN ('auto-draft', 'trash')`;
const TERMS = `SELECT post_title AS title, taxonomy, GROUP_CONCAT(name ORDER BY name) AS names FROM wp_posts
  JOIN wp_term_relationships ON object_id = ID JOIN wp_term_taxonomy USING (term_taxonomy_id) JOIN wp_terms USING (term_id)
  WHERE post_type = 'post' AND post_status NOT IN ('auto-draft', 'trash') AND name != 'Uncategorized' GROUP BY title, taxonomy`;
const COMMENTS = 'SELECT comment_author AS author, comment_approved AS status FROM wp_comments';
const USERS = 'SELECT user_login AS login, user_email AS mail FROM wp_users';
const OPTIONS = `SELECT option_name AS name, option_value AS value FROM wp_options WHERE option_name IN
  ('blogname', 'blogdescription', 'admin_email', 'users_can_register', 'default_role', 'timezone_string', 'date_format', 'start_of_week')`;

/** A post's markup, without the editor's own comments and classes, or the space between its tags. */
const markupOf = (content) =>
  content
    .replace(/<!--.*?-->| class="[^"]*"/g, '')
    .replace(/&nbsp;|\s/g, ' ')
    .replace(/ *(<\/?(?:p|h\d|ul|ol|li)>) */g, '$1')
    .replaceAll('<p></p>', '')
    .trim();

export async function serve() {
  const site = await serveWordPress({ content: CONTENT });
  const { select } = site;
  return {
    ...site,
    async facts() {
      await site.drain();
      return {
        ...factsOf(select(POSTS), ({ title, content, status }) => [
          `post ${title}`,
          { status, markup: markupOf(content) },
        ]),
        ...factsOf(select(TERMS), ({ title, taxonomy, names }) => [`${taxonomy} of ${title}`, names.toLowerCase()]),
        ...factsOf(select(COMMENTS), ({ author, status }) => [`comment by ${author}`, status]),
        ...factsOf(select(USERS), ({ login, mail }) => [`user ${login}`, mail]),
        ...factsOf(select(OPTIONS), ({ name, value }) => [`option ${name}`, value]),
      };
    },
  };
}

/** Posts to the REST API, as the editor does. */
export async function callApi(visitor, route, fields) {
  const _wpnonce = await visitor.get('/wp-admin/admin-ajax.php?action=rest-nonce');
  const reply = JSON.parse(await visitor.post(`/?rest_route=/wp/v2/${route}`, { ...fields, _wpnonce }));
  if (reply.code) throw new Error(reply.message);
  return reply;
}

export const postRoute = ({ app }, title) =>
  `posts/${app.select(`SELECT ID FROM wp_posts WHERE post_type = 'post' AND post_title = '${title}'`)[0].ID}`;

export const damage = (visitor) => callApi(visitor, `${postRoute(visitor, 'Old price list')}&_method=DELETE`);
