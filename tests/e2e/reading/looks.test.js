import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from './helpers.js';

/** So many elements that only what is near the view is read. */
const LARGE = `<div hidden>${'<i></i>'.repeat(900)}</div>`;
const slides = ['One', 'Two', 'Three'].map((word) => `<div style="flex: 0 0 300px">${word}</div>`).join('');
const carousel = (shift) => `<div style="width: 300px; overflow: hidden">
  <div style="display: flex; transform: translateX(${shift}px)">${slides}</div></div>`;
const DOT = '<circle r=5 cx=6 cy=6 />';
const BLOCK = 'display: inline-block; width: 12px; height: 12px; background: green';

const STATUSES = `<style>.stock::after { content: attr(data-words) }</style><table><tr><th>Job<th>Status
  <tr><td>a<td><svg role=img aria-label=Failed width=12 height=12>${DOT}</svg>
  <tr><td>b<td><svg width=12 height=12><title>Skipped</title>${DOT}</svg>
  <tr><td>c<td><i class="fa fa-check" style="${BLOCK}"></i>
  <tr><td>d<td><i class="fa fa-star" style="${BLOCK}"></i> Starred
  <tr><td>e<td><progress value=1 max=4>Fallback</progress>
  <tr><td>f<td><span class=stock data-words="Sold out"></span></table>`;

const radios = (name) => ['Yes', 'No'].map((word) => `<label><input type=radio name=${name}>${word}</label>`).join('');

inEachBrowser('what a person makes of a page', (errand) => {
  const start = async (html) => errand.start((await errand.serve(html)).url());

  test.each(['', LARGE])(
    'a carousel shows the slide in its frame, and a closed drawer its handle (%#)',
    async (more) => {
      const run = await start(`${more}${carousel(-300)}${carousel(-600)}
      <div style="position: fixed; left: 100%; top: 200px; width: 200px">Shut<p>Inside</p>
        <button style="position: absolute; left: -80px">Handle</button></div>`);
      expect(withoutRefs(run.view)).toMatch(/\nTwo\nThree\nbutton "Handle"\n<\//);
      expect(run.view).not.toContain('One');
    },
  );

  test('icons, gauges and words that CSS draws are read', async () => {
    const run = await start(STATUSES);
    expect(run.view).toContain(
      'a | (image: Failed)\nb | (image: Skipped)\nc | (image: check)\nd | Starred\ne | (gauge: 25%)\nf | Sold out',
    );
  });

  test('a caption that is also the words of its picture is read once', async () => {
    const figure = (alt, caption) => `<figure><img alt="${alt}" width=50 height=50><figcaption>${caption}</figure>`;
    const run = await start(
      figure('The harbour in the morning', 'The harbour in the morning. By Ann') +
        figure('A boat with a torn red sail', 'After the storm'),
    );
    expect(run.view).toContain(
      '\nThe harbour in the morning. By Ann\n(image: A boat with a torn red sail)\nAfter the storm',
    );
    expect(run.view).not.toContain('image: The harbour');
  });

  test('texts that are drawn apart do not run together', async () => {
    const run = await start(`<p>$12<sup>99</sup> on the 2<sup>nd</sup>
      <p><span style="margin-right: 8px">5</span><span>10</span> <b>B</b><i>old</i>
      <p><a href=/inbox><span style="margin-right: 8px">Inbox</span><span>3</span></a>
      <p><math><mi>x</mi><mo>=</mo><mn>2</mn></math>`);
    expect(withoutRefs(run.view)).toMatch(/\$12\^99 on the 2nd\n5 10 Bold\nlink "Inbox 3"\nx ?= ?2/);
  });

  test('a choice that only a class marks is shown, and so is its change', async () => {
    const run = await start(`<button class="size is-active">Small</button><button class="size inactive">Large</button>
      <script>onclick = ({ target }) => { target.className = 'size size--selected' }</script>`);
    expect(withoutRefs(run.view)).toContain('button "Small" looks-active button "Large"\n');
    expect(await run.call('click', { ref: run.ref('button', 'Large') })).toContain('"Large" looks-selected');
  });

  test('a field with no label goes by its column, and a radio by its question', async () => {
    const run = await start(`<fieldset><legend>Smoker?</legend>${radios('a')}</fieldset>
      <fieldset><legend>Driver?</legend>${radios('b')}</fieldset>
      <table><tr><th><th>Bad<th>Note<tr><td>Food<td><input type=radio name=food><td><input name=n1></table>
      <p><input type=radio name=stars value=4></p>`);
    expect(withoutRefs(run.view)).toContain('Food | radio "Bad" | textbox "Note"\nradio "stars 4"');
    expect(await run.call('find', { text: 'driver no' })).toMatch(/>\n\[\d+\] radio "No" in "Driver\?/);
  });

  test('says what opens a folded section, and where scrolling brings more', async () => {
    const run = await start(`<details><summary>Shipping</summary>Three days</details>
      <h3><button aria-expanded=false>Returns</button></h3><div hidden><p>Within a month</div>
      <div style="height: 2000px"></div><section style="opacity: 0; transition: opacity 1s">Prices</section>`);
    expect(await run.call('find', { text: 'three days' })).toMatch(/No match.*open \[\d+\] button "Shipping"/);
    expect(await run.call('find', { text: 'a month' })).toMatch(/No match.*open \[\d+\] button "Returns"/);
    expect(await run.call('read_page', { scope: 'page' })).toMatch(/collapsed\n\(More may appear here.*\)\n<\//);
  });
});
