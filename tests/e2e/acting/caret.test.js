import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, play } from '../routines/inn.js';
import { startHands } from './hands.js';

const LOG = '<script>var log = [];</script>';
const CHAT = `<form method=post action=/say><input name=line aria-label=Line><button>Send</button></form>`;

inEachBrowser('the caret and the pointer', (errand) => {
  async function open(routes, options) {
    const site = await errand.serve(routes);
    const hands = await startHands(errand, site.url(), options);
    return { site, ...hands, log: () => hands.page.evaluate('log.splice(0)') };
  }

  test('types on when the page rewrites its address for the typing, but not after a key that leads elsewhere', async () => {
    const { type, log } =
      await open(`${LOG}<input aria-label=Title oninput="history.replaceState(0, '', '/draft/' + value)"
      onkeydown="if (event.key === 'Enter') { log.push(value); history.pushState(0, '', '/list') }">`);
    expect(await type('a\nb\n', ['textbox', 'Title'])).toContain('Stopped after part 2 of 4');
    expect(await log()).toEqual(['a']);
  });

  test('types, selects and erases at the caret', async () => {
    const { type, select, press, click, fill, page, log } = await open(`${LOG}
      <textarea id=note aria-label=Note>one two</textarea><input aria-label=Short maxlength=2>
      <div contenteditable role=textbox aria-label=Body id=body><p>Red <b>green</b> <a href=/b>blue</a></p></div>
      <input type=password aria-label=Password value=hunter22><button>Plain</button><p>Some words</p>
      <input aria-label=Zip onblur="go.disabled = false"><button id=go disabled>Go</button>
      <div id=code>${'<input aria-label=Box maxlength=1 size=1>'.repeat(3)}</div>
      <script>code.oninput = ({ target }) => setTimeout(() => target.nextSibling?.focus(), 20)</script>`);
    expect(await type('x')).toContain('nothing took the keys');
    expect(await type('x', ['button', 'Plain'])).toContain('takes no text');
    await type('!\n\tthree', ['textbox', 'Note']);
    await press('Backspace', undefined, 2);
    expect(await select('two')).not.toContain('Nothing on the page changed');
    await type('2');
    expect(await page.evaluate('note.value')).toBe('one 2!\n\tthr');
    expect(await press('Shift+ArrowLeft', undefined, 3)).toContain('Selected: "e 2"');
    expect(await type('abc', ['textbox', 'Short'])).toContain('not all of it arrived');
    expect(await select('red green', ['textbox', 'Body'])).toContain('Selected: "Red green"');
    expect(await type('Pale')).toContain('links="blue → /b"');
    expect(await click(['textbox', 'Body'], 'triple')).toContain('Selected: "Pale blue"');
    expect(await select('hunter')).toContain('nothing was selected');
    expect(await press('Control+a', ['textbox', 'Password'])).not.toContain('hunter');

    await fill(['textbox', 'Zip'], '40');
    expect(await page.evaluate('go.disabled')).toBe(false);
    expect(await type('51')).toContain('holds "4051"');
    expect(await fill(['textbox', 'Box'], '719')).toContain('Filled');
    expect(await log()).toEqual([]);
  });

  test('types a saved secret, and never shows it', async () => {
    const site = await errand.serve('<input id=word aria-label=Word>');
    await errand.command('saveSecret', { name: 'word', site: 'localhost', value: 'tr0ub4dor' });
    const { type, press, page } = await startHands(errand, site.url());
    const results = [await type('{{word}}', ['textbox']), await press('Shift+ArrowLeft', undefined, 5)];
    expect(await page.evaluate('word.value')).toBe('tr0ub4dor');
    expect(results.join()).not.toContain('b4dor');
  });

  test('a routine repeats typing, selecting, held keys and drags by an offset', async () => {
    const { site, run, type, select, press, click, dragBy } = await open(`<textarea id=note aria-label=Note></textarea>
      <span style="cursor: move" onpointerdown="from = event.x">Tag</span>
      <button onclick="fetch('/seen?v=' + [note.value, event.altKey, moved])">Show</button>
      <script>var from, moved; onpointerup = ({ x }) => { moved ??= Math.round(x - from) }</script>`);
    await dragBy(['draggable', 'Tag'], 0, 0);
    await dragBy(['draggable', 'Tag'], 300, 0);
    await type('ab cd', ['textbox', 'Note']);
    await press('Backspace', undefined, 2);
    await select('b');
    await type('xy');
    await click(['button', 'Show'], 'single', 'Alt');
    await run.finish();
    const { routine } = await errand.command('routineFrom', { conversation: run.conversation.id });
    expect(await approveToEnd(await play(errand, routine))).toMatchObject({ reason: 'finished' });
    const seen = site.requests.flatMap(({ query }) => query.v ?? []);
    expect(seen).toEqual(Array(2).fill('axy ,true,300'));
  });

  test('a typed line end waits for approval, with the line on its card', async () => {
    const { site, type, run } = await open(CHAT, { approveAll: false });
    await type('hello\n', ['textbox', 'Line']);
    expect(JSON.stringify(run.cards.at(-1))).toContain('hello');
    expect(site.writes).toEqual([]);
  });

  test('reaches what plain clicks miss, and tells what the view cannot', async () => {
    const { click, fill, dragBy, log } = await open(`${LOG}
      <a href="javascript:void log.push('50% %C3%A9')">Script</a>
      <button onclick="log.push(event.shiftKey)">Row</button>
      <button onclick="navigator.clipboard.writeText('code-81')">Kopieren</button>
      <button onclick="window.open('').document.write('<p>Slip 7</p>')">Slip</button>
      <select multiple size=2 aria-label=Days><option>Mon<option>Tue<option>Wed<option>Thu</select>
      <canvas id=pad width=200 height=60 onpointerup="getContext('2d').fillRect(event.offsetX, 9, 9, 9)"></canvas>
      <div><button onclick="log.push('steady')">Steady</button><ul id=feed></ul></div>
      <script>onkeydown = () => setInterval(() => { feed.innerHTML = '<li>' + Math.random().toString(36) })</script>`);
    await click(['link', 'Script']);
    expect(await click(['button', 'Kopieren'])).toContain('copied "code-81"');
    expect(await click(['button', 'Slip'])).toContain('Slip 7');
    expect(await fill(['listbox', 'Days'], 'Tue, Thu')).toContain('Chose "Tue, Thu"');
    expect(await dragBy(['canvas'], 40, 0)).not.toContain('Nothing on the page changed');
    await click(['button', 'Row'], 'single', 'Shift');
    await click(['button', 'Steady']);
    expect(await log()).toEqual(['50% é', true, 'steady']);
  });

  test('finds a strip between bars, and lets a look-up window answer', async () => {
    const { click, find, log, page } = await open({
      '/': `${LOG}<div style="position: fixed; inset: 0 0 auto; height: 60vh; background: #ccc"></div>
        <div style="position: fixed; inset: auto 0 0; height: 20vh; background: #ccc"></div>
        <button style="margin: 90vh 0" onclick="window.open('/pick', 'pick', 'width=300')">Look up</button>`,
      '/pick': `<button onclick="opener.log.push('Oslo'); window.close()">Oslo</button>`,
    });
    await click(await find('Look up'));
    await click(['button', 'Oslo']);
    expect(await log()).toEqual(['Oslo']);
    expect(await page.evaluate('frames.length')).toBe(0);
  });
});
