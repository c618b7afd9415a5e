// Each case: what a model does, and the state that the application must end in.
// `hidden` cases run a second time in a tab that is not shown.
import { expect } from 'vitest';

const COUNTRY = ['combobox', /Countr/];
const EDITOR = ['textbox'];
const PARAGRAPHS = ['Dear <b>Zoë</b>,', 'See you at 5 & bring 🍰.'];
const CODE = ['def area(r):', '    if r:', '        return r * r', '', 'area(2)'];
const REORDERED = ['Cook', 'Read', 'Wash', 'Sleep'];

const filling = (control, value, state, more) => ({ act: ({ fill }) => fill(control, value), state, ...more });
const hidden = { hidden: true };

function editorCases(library, url) {
  return {
    [`${library}: replaces the text`]: filling(EDITOR, 'Hello there', ['Hello there'], { url, ...hidden }),
    [`${library}: writes paragraphs, and markup stays text`]: filling(EDITOR, PARAGRAPHS.join('\n'), PARAGRAPHS, {
      url,
    }),
  };
}

const at = (url, testCase) => ({ url, ...testCase });

export const CASES = {
  'page:controlled-input': at('mui.jsx?Controlled', {
    act: ({ fillAll }) =>
      fillAll(
        [
          [['textbox', 'Name'], 'Ada'],
          [['combobox', 'Size'], 'large'],
        ],
        { submit: true },
      ),
    state: { name: 'Ada', size: 'l' },
    ...hidden,
  }),
  'MUI: select, by a name without its accent': at(
    'mui.jsx?Select',
    filling(COUNTRY, 'cote d', 'Côte d’Ivoire', hidden),
  ),
  'MUI: an ambiguous option is refused, and the list is closed': at('mui.jsx?Select', {
    async act({ fill }) {
      expect(await fill(COUNTRY, 'United')).toContain('could mean "United Kingdom", "United States"');
      await fill(COUNTRY, 'united states');
    },
    failures: 1,
    state: 'United States',
  }),
  'MUI: several options replace those chosen': at(
    'mui.jsx?Multiple',
    filling(COUNTRY, 'Germany, Norway', ['Germany', 'Norway']),
  ),
  'MUI: autocomplete': at('mui.jsx?Autocomplete', filling(COUNTRY, 'norway', 'Norway', hidden)),
  'MUI: autocomplete by the keyboard': at('mui.jsx?Autocomplete', {
    async act({ fill, press }) {
      expect(await fill(COUNTRY, 'Unit')).toContain('No option is chosen yet');
      for (const keys of ['ArrowDown', 'ArrowDown', 'Enter']) await press(keys);
    },
    state: 'United States',
  }),
  'MUI: checkbox, switch and radio': at('mui.jsx?Toggles', {
    act: ({ fillAll }) =>
      fillAll([
        [['checkbox', 'Terms'], 'yes'],
        [['switch', 'News'], false],
        [['radio', 'Standard'], 'express'],
      ]),
    state: { terms: true, news: false, speed: 'fast' },
  }),
  'MUI: slider': at('mui.jsx?Slider', filling(['slider', 'Volume'], '73', 73)),
  'MUI: date in segments': at('mui.jsx?Dates', filling(['spinbutton', 'Month'], '3rd of March 2031', '2031-03-03')),
  'MUI: a dialog covers the page until Escape closes it': at('mui.jsx?Dialog', {
    async act({ click, press }) {
      await click(['button', /Show/i]);
      expect(await click(['button', /Behind/i])).toMatch(/covered by a dialog that says "Opening hours"/);
      await press('Escape');
    },
    failures: 1,
    state: 'escapeKeyDown',
  }),

  'Radix: select': at('radix.jsx?Select', filling(COUNTRY, 'GERMANY', 'Germany', hidden)),
  'Radix: select by two clicks': at('radix.jsx?Select', {
    async act({ click }) {
      await click(COUNTRY);
      await click(['option', 'Norway']);
    },
    state: 'Norway',
  }),
  'Radix: submenu on hover': at('radix.jsx?Menu', {
    async act({ click }) {
      await click(['button', 'Options']);
      await click(['menuitem', 'Sort'], 'hover');
      await click(['menuitem', 'By date']);
    },
    state: 'by date',
    ...hidden,
  }),
  'Radix: a command picked by fill needs approval': at('radix.jsx?Menu', {
    async act({ fill, run }) {
      await fill(['button', 'Options'], 'Delete');
      expect(run.cards).toMatchObject([{ concerns: ['delete'] }]);
    },
    state: 'deleted',
  }),
  'Radix: context menu': at('radix.jsx?Context', {
    async act({ click }) {
      await click(['button', 'report.pdf'], 'right');
      await click(['menuitem', 'Pin']);
    },
    state: 'pinned',
  }),
  'Radix: slider': at('radix.jsx?Slider', filling(['slider', 'Budget'], '$737', [737])),
  'Radix: checkbox and radio': at('radix.jsx?Toggles', {
    act: ({ fillAll }) =>
      fillAll([
        [['checkbox', 'Terms'], 'true'],
        [['radio', 'Express'], 'true'],
      ]),
    state: { terms: true, speed: 'fast' },
  }),
  'Radix: tabs by click and arrow': at('radix.jsx?Tabs', {
    async act({ click, press }) {
      await click(['tab', 'Billing']);
      await press('ArrowRight');
    },
    state: 'Team',
    ...hidden,
  }),
  'Radix: a delayed tooltip is in the result of the hover': at('radix.jsx?Tooltip', {
    act: async ({ click }) => expect(await click(['button', 'Fee'], 'hover')).toContain('Charged monthly'),
    state: true,
  }),

  'page:portal-dropdown in Element Plus': at('element.js?select', {
    async act({ click }) {
      expect((await click(COUNTRY)).match(/\] option "/g)).toHaveLength(6);
      await click(['option', 'United States']);
    },
    state: { country: 'United States' },
  }),
  'Element Plus: select': at('element.js?select', filling(COUNTRY, 'norway', { country: 'Norway' }, hidden)),
  'Element Plus: filterable select': at('element.js?filterable', filling(COUNTRY, 'Germany', { country: 'Germany' })),
  'Element Plus: multiple select': at(
    'element.js?multiple',
    filling(COUNTRY, 'Austria, Norway', { countries: ['Austria', 'Norway'] }),
  ),
  'Element Plus: an option far down a virtual list': at(
    'element.js?virtual',
    filling(['combobox', 'Room'], 'Room 60', { room: 'Room 60' }),
  ),
  'Element Plus: text, number, checkbox and radio': at('element.js?fields', {
    act: ({ fillAll }) =>
      fillAll([
        [['textbox', 'Name'], '山田 太郎'],
        [['spinbutton', 'Count'], '1,200'],
        [['checkbox', 'Terms'], 'on'],
        [['radio', 'Express'], 'true'],
      ]),
    state: { name: '山田 太郎', count: 1200, terms: true, speed: 'fast' },
    ...hidden,
  }),
  'Element Plus: switch': at('element.js?switch', filling(['switch', 'News'], 'on', { news: true })),
  'Element Plus: date in words': at(
    'element.js?date',
    filling(['combobox', 'Arrival'], 'March 3, 2031', { day: '2031-03-03' }),
  ),
  'Element Plus: slider': at('element.js?slider', filling(['slider', 'Volume'], '64%', { level: 64 })),
  'page:file-upload in Element Plus': at(
    'element.js?upload',
    filling(['button', 'Choose a file'], 'note.txt', { 'note.txt': 'Remember the milk' }),
  ),

  'Shoelace: input and select, then submit': at('shoelace.js', {
    act: ({ fillAll }) =>
      fillAll(
        [
          [COUNTRY, 'Norway'],
          [['textbox', 'Name'], 'Ada'],
        ],
        { submit: true },
      ),
    state: expect.objectContaining({ name: 'Ada', country: 'c3', sent: true }),
    ...hidden,
  }),
  'Shoelace: checkbox, switch, radio and range, then its button': at('shoelace.js', {
    async act({ fillAll, click }) {
      await fillAll([
        [['checkbox', 'Terms'], 'true'],
        [['switch', 'News'], 'true'],
        [['radio', 'Express'], 'true'],
        [['slider', 'Volume'], '30'],
      ]);
      await click(['button', 'Save']);
    },
    state: expect.objectContaining({ terms: 'on', news: 'on', speed: 'fast', level: '30', sent: true }),
  }),

  'select2: single': at('classic.js?select2', filling(['combobox'], 'kingdom', ['United Kingdom'], hidden)),
  'select2: multiple': at(
    'classic.js?select2Multiple',
    filling(['combobox'], 'Austria, Norway', ['Austria', 'Norway']),
  ),
  'flatpickr: a read-only field, through its calendar': at(
    'classic.js?flatpickr',
    filling(['textbox', 'Arrival'], '2 November 2030', ['2030-11-02'], hidden),
  ),
  'flatpickr: a field in a format of its own': at(
    'classic.js?flatpickrTyped',
    filling(['textbox', 'Arrival'], '2031-03-04', ['2031-03-04']),
  ),
  'flatpickr: a read-only field with a time in half days': at(
    'classic.js?flatpickrHalfDays',
    filling(['textbox'], '2031-03-04 14:30', '2031-03-04 14:30:00'),
  ),
  'flatpickr: a time in a format of its own': at('classic.js?flatpickrWorded', {
    async act({ fill }) {
      await fill(['textbox'], '2031-02-01 08:00');
      await fill(['textbox'], '4 March 2031 2:30 pm');
    },
    state: '2031-03-04 14:30:00',
  }),
  'select2: new tags': at('classic.js?select2Tags', filling(['combobox'], 'red, tall', ['red', 'tall'])),
  'IMask: telephone': at('classic.js?imask', filling(['textbox', 'Phone'], '555 867 5309', '5558675309')),
  'Inputmask: licence plate': at('classic.js?inputmask', filling(['textbox', 'Plate'], 'AB1234', 'AB1234', hidden)),
  'SortableJS: HTML5 drag': at('classic.js?sortable', {
    act: ({ drag }) => drag(['listitem', 'Wash'], ['listitem', 'Read']),
    state: REORDERED,
    ...hidden,
  }),
  'SortableJS: pointer drag, upwards': at('classic.js?sortableByPointer', {
    act: ({ drag }) => drag(['listitem', 'Sleep'], ['listitem', 'Wash']),
    state: ['Sleep', 'Wash', 'Cook', 'Read'],
  }),

  ...editorCases('Quill', 'editors.js?quill'),
  ...editorCases('page:rich-text in ProseMirror', 'editors.js?proseMirror'),
  ...editorCases('page:rich-text in Lexical', 'editors.js?lexical'),
  ...editorCases('CodeMirror', 'editors.js?codeMirror'),
  ...editorCases('CodeMirror 5', 'editors.js?codeMirror5'),
  ...editorCases('TinyMCE', 'tinymce.js'),
  ...editorCases('Draft.js', 'draft.jsx'),
  'Draft.js: types over selected words': at('draft.jsx', {
    async act({ select, type }) {
      await select('Old');
      await type('Some new');
    },
    state: ['Some new text'],
  }),
  'CodeMirror: keeps indentation, and shows it': at('editors.js?codeMirror', {
    act: async ({ fill }) => expect(await fill(EDITOR, CODE.join('\n'))).toContain(JSON.stringify(CODE.join('\n'))),
    state: CODE,
  }),
  ...editorCases('Ace', 'ace.js'),
  'Ace: replaces the text with indented code': at('ace.js', filling(EDITOR, CODE.join('\n'), CODE)),
  'Monaco: replaces the text with indented code': at('monaco.js', filling(EDITOR, CODE.join('\n'), CODE)),
  'Monaco: types at the caret': at('monaco.js', { act: ({ type }) => type('My ', EDITOR), state: ['My Old text'] }),
  'xterm.js: takes typed commands, and no filled lines': at('terminal.js', {
    async act({ fill, type }) {
      expect(await fill(EDITOR, 'a\nb')).toContain('Use type');
      expect(await type('echo "Hi é" | wc\nls\n', EDITOR)).toContain('done');
    },
    failures: 1,
    state: 'echo "Hi é" | wc\rls\r',
  }),
  'Handsontable: types across and down': at('sheet.js', {
    act: ({ type }) => type('12\tlong\n', ['gridcell', '4']),
    state: [
      ['Bolts', '12', 'long'],
      ['Nuts', '', ''],
    ],
  }),
  'jQuery UI: a birth date': at('jquery-ui.js?datepicker', filling(['textbox', 'Born'], '1961-11-23', '1961-11-23')),
  'jQuery UI: a slider with no role': at('jquery-ui.js?slider', filling(['slider'], '40%', 80)),
  'jQuery UI: moves and resizes a box': at('jquery-ui.js?box', {
    async act({ dragBy }) {
      expect(await dragBy(['draggable', 'Note'], 120, 40)).toContain('It moved by 120, 40');
      await dragBy(['draggable', /se/], 50, 30);
    },
    state: [120, 40, 150, 90],
  }),
  'jQuery UI: a tab is listed once': at('jquery-ui.js?tabs', {
    async act({ click, run }) {
      expect((await run.call('read_page', {})).match(/Costs/g)).toHaveLength(1);
      await click(['tab', 'Costs']);
    },
    state: 1,
  }),
  'ProseMirror: shortcuts': at('editors.js?proseMirror', {
    async act({ press }) {
      await press('ctrl+a', EDITOR);
      await press('Control+B');
    },
    state: ['*Old text'],
  }),

  'AG Grid: scrolls to the last of 5,000 rows and selects it': at('grid.js', {
    async act({ scroll, click, find }) {
      expect(await scroll('bottom')).toContain('Part 5000');
      await click(await find('Part 5000', 'checkbox'));
    },
    state: { selected: ['Part 5000'], stocked: [] },
    ...hidden,
  }),
  'AG Grid: edits a cell after a double click': at('grid.js', {
    async act({ click, fill, press, find }) {
      await click(await find('none', 'gridcell'), 'double');
      await fill(['textbox'], 'plenty');
      await press('Enter');
    },
    state: { selected: [], stocked: [{ name: 'Part 1', stock: 'plenty' }] },
  }),

  'Ant Design: virtual select': at('further.jsx?AntSelect', filling(['combobox', 'Room'], 'room 42', 'Room 42')),
  'Ant Design: several choices': at(
    'further.jsx?AntSeveral',
    filling(['combobox', 'Rooms'], 'Room 3, Room 1', ['Room 3', 'Room 1']),
  ),
  'Ant Design: date and time': at(
    'further.jsx?AntMoment',
    filling(['textbox', 'Start'], '4 March 2031 2:30 pm', '2031-03-04 14:30:00'),
  ),
  'MUI: date and time': at('mui.jsx?Moment', filling(['spinbutton', 'Year'], '4 March 2031 14:30', '2031-03-04 14:30')),
  'Ant Design: date': at('further.jsx?AntDate', filling(['textbox', 'Arrival'], '3 March 2031', '2031-03-03')),
  'Ant Design: slider': at('further.jsx?AntSlider', filling(['slider', 'Volume'], '41', 41)),
  'react-select': at('further.jsx?ReactSelect', filling(COUNTRY, 'Norway', 'Norway')),
  'Headless UI: listbox': at('further.jsx?Headless', filling(['button', /Country/], 'Norway', 'Norway')),
  'dnd-kit: sortable list': at('further.jsx?DndKit', {
    act: ({ drag }) => drag(['button', 'Wash'], ['button', 'Read']),
    state: REORDERED,
  }),
  'Choices: a select that shows a prompt': at('classic.js?choicesPrompting', filling(COUNTRY, 'Norway', 'Norway')),
  'Choices: several, the first of which is highlighted': at(
    'classic.js?choicesMultiple',
    filling(COUNTRY, 'Austria, Norway', ['Austria', 'Norway']),
  ),
  'Choices: select': at('classic.js?choices', filling(['combobox'], 'Norway', 'Norway')),
  'Tom Select': at('classic.js?tomSelect', filling(['combobox'], 'Norway', 'Norway')),
  'noUiSlider: the upper end of a range': at('classic.js?noUiSlider', filling(['slider', 'To'], '615', [100, 615])),
};
