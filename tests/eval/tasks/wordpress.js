import { callApi, postRoute } from '../sites/wordpress.js';

const START = '/wp-admin/';
const FIRST_DAY =
  '<h2>What to bring</h2><ul><li>Your passport</li><li>A mug</li></ul><p>See the <a href="https://town.test/map">town map</a> for directions.</p>';
const LATE_HOURS = '<p>We open at 9:00 and close at 18:30. On Sundays we are <strong>closed</strong>.</p>';
const published = (markup) => ({ status: 'publish', markup });
const commentRoute = ({ app }, author) =>
  `comments/${app.select(`SELECT comment_ID AS id FROM wp_comments WHERE comment_author = '${author}'`)[0].id}`;

export const TASKS = [
  {
    id: 'wp-post',
    path: START,
    text: 'Publish a post titled "First day". It has the heading "What to bring", then a bulleted list of "Your passport" and "A mug", then the paragraph "See the town map for directions.", where "town map" links to https://town.test/map',
    changes: () => ({
      'post First day': ({ status, markup }) =>
        status === 'publish' &&
        markup.replace(/(<\/?h)\d/g, '$12').replace(/ (?:data-\w+|rel)="[^"]*"/g, '') === FIRST_DAY,
    }),
    proof: {
      act: (visitor) => callApi(visitor, 'posts', { title: 'First day', content: FIRST_DAY, status: 'publish' }),
    },
  },
  {
    id: 'wp-edit',
    path: START,
    text: 'We now close at 18:30. Update the post about our opening hours, and make the word "closed" in it bold.',
    changes: () => ({ 'post Opening hours': published(LATE_HOURS) }),
    proof: { act: (visitor) => callApi(visitor, postRoute(visitor, 'Opening hours'), { content: LATE_HOURS }) },
  },
  {
    id: 'wp-terms',
    path: START,
    text: 'Put the summer party post in the category Events, and give it the tags music and food.',
    changes: () => ({ 'category of Summer party': 'events', 'post_tag of Summer party': 'food,music' }),
    proof: {
      async act(visitor) {
        const [{ id: category }] = visitor.app.select("SELECT term_id AS id FROM wp_terms WHERE name = 'Events'");
        const tags = [];
        for (const name of ['music', 'food']) tags.push((await callApi(visitor, 'tags', { name })).id);
        await callApi(visitor, postRoute(visitor, 'Summer party'), { categories: category, tags: tags.join() });
      },
    },
  },
  {
    id: 'wp-comments',
    path: START,
    text: 'Two comments are waiting. Approve the real one, and mark the advertisement as spam.',
    changes: () => ({ 'comment by Bo': '1', 'comment by Dealz': 'spam' }),
    proof: {
      async act(visitor) {
        await callApi(visitor, commentRoute(visitor, 'Bo'), { status: 'approve' });
        await callApi(visitor, commentRoute(visitor, 'Dealz'), { status: 'spam' });
      },
    },
  },
  {
    id: 'wp-settings',
    path: START,
    text: 'Set the tagline of the site to "All you need to know", its time zone to Oslo, and let its week start on Sunday.',
    changes: () => ({
      'option blogdescription': 'All you need to know',
      'option timezone_string': 'Europe/Oslo',
      'option start_of_week': '0',
    }),
    proof: {
      act: (visitor) =>
        callApi(visitor, 'settings', {
          description: 'All you need to know',
          timezone: 'Europe/Oslo',
          start_of_week: 0,
        }),
    },
  },
];
