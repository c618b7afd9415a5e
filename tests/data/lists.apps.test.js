import { afterAll, beforeAll, expect, test } from 'vitest';
import { DATABASE, serveAdminer } from '../apps/adminer.js';
import { serveWordPress } from '../apps/wordpress.js';
import { bytesOf, collect, lastResult, refOf, times } from '../e2e/data/helpers.js';
import { inEachBrowser } from '../support/index.js';

const PARTS = times(130, (n) => [`${n + 1}`, `0${n}`, n % 7 ? `Part ${n}x, "Zoë"` : '']);
const SQL = `CREATE TABLE parts (id INTEGER PRIMARY KEY, code TEXT, name TEXT);
  INSERT INTO parts VALUES ${PARTS.map((row) => `('${row.join("', '")}')`)};`;
const POSTS = `foreach (range(1, 45) as $n) wp_insert_post(['post_title' => "Notice {$n}x", 'post_status' => 'publish',
  'post_author' => 1, 'post_date' => date('Y-m-d 09:30:00', 1700000000 + $n * 86400)]);`;

const columnOf = ([header, ...rows], name) => rows.map((row) => row[header.indexOf(name)]);

let adminer;
let wordPress;
beforeAll(async () => {
  adminer = await serveAdminer(SQL);
  wordPress = await serveWordPress({ content: POSTS });
});
afterAll(() => Promise.all([adminer?.close(), wordPress?.close()]));

inEachBrowser('collect in real applications', (errand) => {
  test.each(['Load more data', '2'])('Adminer, by "%s"', async (next) => {
    const run = await errand.start(adminer.url(`${DATABASE}&select=parts`));
    const args = { name: 'parts.json', ref: run.ref('table'), next: await refOf(run, next, 'link') };
    await run.call('collect', args);
    const saved = JSON.parse(await bytesOf(errand, run, args.name));
    expect(
      saved.map(({ id, code, name }) => [id, code, name]),
      lastResult(run).text,
    ).toEqual(PARTS);
    expect(Object.keys(saved[0])).toEqual(['id', 'code', 'name']);
    expect(lastResult(run).text).toContain('That is the total');
  });

  test("WordPress's posts", async () => {
    const run = await errand.start(wordPress.url('/wp-admin/edit.php'));
    const saved = await collect(errand, run, 'Notice 44x', '›');
    const posts = wordPress.select(`SELECT post_title AS title, DATE_FORMAT(post_date, '%Y/%m/%d') AS day FROM wp_posts
      WHERE post_type = 'post' AND post_status = 'publish' ORDER BY post_date DESC`);
    expect(columnOf(saved, 'Title'), lastResult(run).text).toEqual(posts.map(({ title }) => title));
    expect(columnOf(saved, 'Date')).toEqual(posts.map(({ day }) => expect.stringContaining(day)));
    expect(saved[0].filter((name) => !name.endsWith(' link'))).toEqual([
      'Title',
      'Author',
      'Categories',
      'Tags',
      'Comments',
      'Date',
    ]);
    expect(lastResult(run).text).toContain('That is the total');
  });
});
