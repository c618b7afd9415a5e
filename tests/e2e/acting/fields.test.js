import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { NOTE, startHands } from './hands.js';

const sentBy = (site) => Object.fromEntries(new URLSearchParams(site.writes.at(-1)?.body));

inEachBrowser('fill', (errand) => {
  async function open(routes, options) {
    const site = await errand.serve(routes);
    return { site, ...(await startHands(errand, site.url(), options)) };
  }

  test('chooses an option whose words are masked', async () => {
    const { fill, page, failures } = await open(
      '<label>Card <select><option>None<option>Visa 4111 1111 1111 1111</select></label>',
    );
    expect(await fill(['combobox', 'Card'], 'Visa')).not.toContain('4111 1111');
    expect(await page.evaluate(() => document.querySelector('select').selectedIndex)).toBe(1);
    expect(failures()).toEqual([]);
  });

  test('takes native fields of every kind as people write them, and the card shows what is sent', async () => {
    const { site, run, fillAll } = await open(`<form method=post action=/save>
      <label>Name <input name=name value=Old></label><label>Story <textarea name=story></textarea></label>
      <label>Price <input name=price type=number step=any></label><label>Day <input name=day type=date></label>
      <label>Hour <input name=hour type=time></label><label>Start <input name=start type=datetime-local></label>
      <label>Born <input name=born placeholder="DD/MM/YYYY"></label><label>Tint <input name=tint type=color></label>
      <label>Level <input name=level type=range max=10></label>
      <label>City <select name=city><option>Oslo<option value=zh>Zürich</select></label>
      <label><input name=terms type=checkbox hidden> Terms</label>
      <label><input name=car type=radio value=y checked> Yes</label><label><input name=car type=radio value=n> No</label>
      <button>Save</button></form>`);
    const text = (name) => ['textbox', name];
    await fillAll(
      [
        [text('Name'), 'Zoë 🙂'],
        [text('Story'), 'One\nTwo'],
        [['spinbutton', 'Price'], '$1,234.50'],
        [text('Day'), 'Monday, March 3rd 2031'],
        [text('Hour'), '2:30 pm'],
        [text('Start'), '3 Mar 2031 at 9am'],
        [text('Born'), '1990-12-25'],
        [text('Tint'), 'red'],
        [['slider', 'Level'], 7],
        [['combobox', 'City'], 'zurich'],
        [['checkbox', 'Terms'], true],
        [['radio', 'Yes'], 'No'],
      ],
      { submit: true },
    );
    expect(sentBy(site)).toEqual({
      name: 'Zoë 🙂',
      story: 'One\r\nTwo',
      price: '1234.5',
      day: '2031-03-03',
      hour: '14:30',
      start: '2031-03-03T09:00',
      born: '25/12/1990',
      tint: '#ff0000',
      level: '7',
      city: 'zh',
      terms: 'on',
      car: 'n',
    });
    expect(run.cards).toHaveLength(1);
    expect(run.cards[0].intent.moves[0].form.fields).toContainEqual({ name: 'name', value: 'Zoë 🙂', label: 'Name' });
  });

  test('names the cause when a value cannot be set, and submits nothing', async () => {
    const { site, run, fill } = await open(`<form method=post>
      <label>Short <input maxlength=3></label><label>Fixed <input readonly value=x></label>
      <label>Off <input disabled></label><label>Day <input type=date></label><label>Count <input type=number></label>
      <label>Stubborn <input value=mine oninput="value = 'mine'"></label><label>Mail <input type=email></label>
      <label>Size <select><option>Small<option disabled>Large</select></label><button>Delete</button></form>`);
    const attempts = [
      [['textbox', 'Short'], 'abcdef', 'holds "abc", which differs from what was asked. It takes at most 3 characters'],
      [['textbox', 'Fixed'], 'y', 'is read-only'],
      [['textbox', 'Off'], 'y', 'is disabled'],
      [['textbox', 'Day'], '03/04/2031', 'could be 2031-03-04 or 2031-04-03'],
      [['textbox', 'Day'], '31 February 2031', 'not a valid date'],
      [['spinbutton', 'Count'], 'many', 'takes a number'],
      [['textbox', 'Stubborn'], 'yours', 'holds "mine", which differs'],
      [['combobox', 'Size'], 'Huge', 'The options are "Small", "Large"'],
      [['combobox', 'Size'], 'Large', 'is disabled'],
      [['button', 'Delete'], 'true', 'not a field'],
      [['textbox', 'Mail'], 'nobody', 'the form was not sent'],
    ];
    for (const [control, value, cause] of attempts) {
      expect(await fill(control, value, { submit: true })).toContain(cause);
      // Failures in a row would pause the run.
      await run.call('find', { text: control[1] });
    }
    expect(site.writes).toEqual([]);
  });

  test.each([false, true])('sends the events of a person, each once (hidden: %s)', async (hidden) => {
    const { page, fillAll } = await open(
      `<input aria-label=A id=a><input aria-label=B><script>
        const log = [];
        for (const type of 'pointerdown mousedown focus pointerup mouseup click keydown keypress beforeinput input keyup change blur'.split(' '))
          a.addEventListener(type, () => log.push(type));
      </script>`,
      { hidden },
    );
    await fillAll([
      [['textbox', 'A'], 'x'],
      [['textbox', 'B'], 'y'],
    ]);
    expect(await page.evaluate('log.join(" ")')).toBe(
      'pointerdown mousedown focus pointerup mouseup click keydown keypress beforeinput input keyup change blur',
    );
  });

  test('follows the focus through the boxes of a code, and never echoes it', async () => {
    const { page, fill } = await open(
      `<div><div>${'<input aria-label=Digit maxlength=1 oninput="nextElementSibling?.focus()">'.repeat(4)}</div></div>`,
    );
    const result = await fill(['textbox', 'Digit'], '4711');
    expect(await page.$$eval('input', (boxes) => boxes.map((box) => box.value))).toEqual([...'4711']);
    expect(result).toMatch(/Filled/);
    expect(result).not.toContain('4711');
  });

  test('fills a select whose options come from the field before it', async () => {
    const { page, fillAll } = await open(`
      <select aria-label=Country onchange="setTimeout(() => region.innerHTML = '<option>Agder<option>Troms', 50)">
        <option><option>Norway</select><select aria-label=Region id=region></select>`);
    await fillAll([
      [['combobox', 'Country'], 'Norway'],
      [['combobox', 'Region'], 'Troms'],
    ]);
    expect(await page.evaluate('region.value')).toBe('Troms');
  });

  test('home-made fields: a key-driven mask, a late redraw, a formatter, a debounced list, a closed shadow root', async () => {
    const { page, fill } = await open(`<input aria-label=Digits id=digits><input aria-label=Late id=late>
      <input aria-label=Amount onchange="value = '$' + Number(value).toLocaleString('en', { minimumFractionDigits: 2 })">
      <input aria-label=Town id=town><ul id=towns></ul><div id=host></div>
      <script>
        const model = { digits: '' };
        digits.onkeydown = (event) => {
          event.preventDefault();
          if (/^\\d$/.test(event.key)) model.digits += event.key;
          digits.value = model.digits.replace(/(..)(?=.)/g, '$1-');
        };
        late.oninput = () => {
          const typed = late.value;
          late.value = model.late ?? '';
          setTimeout(() => { late.value = model.late = typed; });
        };
        let timer;
        town.oninput = () => { clearTimeout(timer); timer = setTimeout(() => { towns.innerHTML = '<li>Bergen'; }, 300); };
        const root = host.attachShadow({ mode: 'closed' });
        root.innerHTML = '<input aria-label=Inner>';
        root.firstChild.onchange = ({ target }) => { model.inner = target.value; };
      </script>`);
    expect(await fill(['textbox', 'Digits'], '123456')).toContain('"12-34-56", as the page formats it');
    expect(await fill(['textbox', 'Amount'], '1200')).toContain('"$1,200.00", as the page formats it');
    expect(await fill(['textbox', 'Town'], 'Ber')).toContain('Bergen');
    await fill(['textbox', 'Late'], 'slowly');
    await fill(['textbox', 'Inner'], 'deep');
    expect(await page.evaluate('model')).toEqual({ digits: '123456', late: 'slowly', inner: 'deep' });
  });

  test('picking from a list in a dialog leaves the dialog open', async () => {
    const { page, fill } = await open(`<dialog id=box>
      <div role=combobox aria-label=Size tabindex=0 id=size onclick="sizes.hidden = false">Choose</div>
      <div id=sizes hidden style="position: absolute; top: 0; background: white"
        onclick="size.innerHTML = '<b>' + event.target.textContent + '</b> <i>chosen</i>'; hidden = true">
        <div>Small</div><div>Large</div></div><p>Sizes run small.</p></dialog><script>box.showModal()</script>`);
    expect(await fill(['combobox', 'Size'], 'large')).toContain('Chose "Large"');
    expect(await page.evaluate('[box.open, size.textContent]')).toEqual([true, 'Large chosen']);
  });

  test('page:portal-dropdown: a list with no roles, mounted over other fields', async () => {
    const { page, click, fill } = await open(`
      <div id=box style="cursor: pointer; width: 100px">Pick a fruit</div><input aria-label=Under style="height: 150px">
      <script>
        let chosen;
        box.onclick = () => {
          if (window.list) return list.remove();
          document.body.insertAdjacentHTML('beforeend', '<ul id=list style="position: absolute; top: 20px; background: white">'
            + '<li>Apple<li>Fig<li>Kiwi<li>Lime<li>Pear<li>Plum</ul>');
          list.onclick = ({ target }) => { box.textContent = chosen = target.textContent; list.remove(); };
        };
      </script>`);
    expect((await click(['button', 'Pick a fruit'])).match(/\] option "/g)).toHaveLength(6);
    await fill(['button', 'Pick a fruit'], 'plum');
    expect(await page.evaluate('chosen')).toBe('Plum');
    await fill(['button', 'Plum'], 'Fig');
    expect(await page.evaluate('chosen')).toBe('Fig');
  });

  test('page:rich-text: an editor that takes only editing events, and one that takes none', async () => {
    const { page, fill } = await open(`<div contenteditable aria-label=Model id=one>Old</div>
      <div contenteditable aria-label=Deaf onbeforeinput="event.preventDefault()" oninput="textContent = 'Old'">Old</div>
      <script>
        let model = 'Old';
        one.addEventListener('beforeinput', (event) => {
          event.preventDefault();
          model = event.inputType === 'insertText' ? model + event.data : '';
          one.textContent = model;
        });
        new MutationObserver(() => { if (one.textContent !== model) one.textContent = model; })
          .observe(one, { childList: true, characterData: true, subtree: true });
      </script>`);
    await fill(['textbox', 'Model'], 'New words');
    expect(await page.evaluate('model')).toBe('New words');
    expect(await fill(['textbox', 'Deaf'], 'New words')).toContain('differs from what was asked');
  });

  test('page:file-upload: a plain input, a hidden one and a drop zone', async () => {
    const bytes = Buffer.from(Array.from({ length: 70_000 }, (_, index) => index % 256));
    const photo = { name: 'Photo 1.png', type: 'image/png', base64: bytes.toString('base64') };
    const { site, run, fill, click } = await open(
      `<section><div><div><div><label>Plain <input type=file accept=.png onchange="send(files)"></label></div></div></div></section>
      <section><div><div><div>
        <button onclick="nextElementSibling.click()">Styled</button><input type=file hidden multiple onchange="send(files)">
      </div></div></div></section>
      <section><div><div><div>
        <button ondragover="return false" ondrop="send(event.dataTransfer.files); return false">Zone</button>
      </div></div></div></section>
      <script>
        async function send(files) {
          for (const file of files) {
            const digest = new Uint8Array(await crypto.subtle.digest('SHA-1', await file.arrayBuffer()));
            await fetch('/upload', { method: 'POST', body: file.name + ' ' + btoa(String.fromCharCode(...digest)) });
          }
        }
      </script>`,
      { files: [NOTE, photo] },
    );
    const echoOf = ({ name, base64 }) => `${name} ${createHash('sha1').update(base64, 'base64').digest('base64')}`;
    expect(await click(['button', 'Plain'])).toContain('Only a person can open the file chooser');
    expect(await fill(['button', 'Plain'], '/etc/passwd')).toContain('The attached files are: note.txt, Photo 1.png');
    expect(run.cards).toEqual([]);
    expect(await fill(['button', 'Plain'], 'note.txt')).toContain('takes only .png');
    for (const [name, value] of [
      ['Plain', 'photo 1.png'],
      ['Styled', 'note.txt, Photo 1.png'],
      ['Zone', 'note.txt'],
    ]) {
      await fill(['button', name], value);
    }
    await expect.poll(async () => (await run.settle()) && site.writes.length).toBe(4);
    expect(site.writes.map(({ body }) => body).sort()).toEqual([photo, photo, NOTE, NOTE].map(echoOf));
    expect(run.cards[0].concerns).toEqual(['upload']);
  });

  test('uploads through a file field that a click makes, from a button or a menu', async () => {
    const { page, fill, click } = await open(
      `<button onclick="choose('button', 'click')">Import</button>
      <button onclick="menu.hidden = false">Attach</button>
      <div id=menu hidden><button onclick="menu.hidden = true; choose('menu', 'showPicker')">From disk</button></div>
      <script>
        var got = [];
        function choose(from, open) {
          const field = Object.assign(document.createElement('input'), { type: 'file' });
          field.onchange = async () => got.push(from + ': ' + (await field.files[0].text()));
          field[open]();
        }
      </script>`,
      { files: [NOTE] },
    );
    expect(await fill(['button', 'Import'], 'note.txt')).toContain('may make one when clicked');
    expect(await click(['button', 'Import'])).toContain('fill this with its name');
    expect(await fill(['button', 'Attach'], 'note.txt')).toContain('has no file field');
    await fill(['button', 'Import'], 'note.txt');
    await click(['button', 'Attach']);
    expect(await click(['button', 'From disk'])).toContain('the button that showed it');
    await fill(['button', 'Attach'], 'note.txt');
    await expect.poll(() => page.evaluate('got')).toEqual(['button: Remember the milk', 'menu: Remember the milk']);
  });

  test('types a saved secret by its placeholder, and never shows it', async () => {
    await errand.command('saveSecret', { site: 'localhost', name: 'pin', value: 'hunter-2-hunter' });
    const { page, run, fill } = await open('<input aria-label=Word id=word>');
    const result = await fill(['textbox', 'Word'], '{{pin}}');
    expect(await page.evaluate('word.value')).toBe('hunter-2-hunter');
    expect(result).toContain('Filled');
    expect(JSON.stringify([run.events, run.request.body])).not.toContain('hunter');
  });
});
