// Libraries that take over plain markup.
import Choices from 'choices.js';
import 'choices.js/public/assets/styles/choices.css';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import IMask from 'imask';
import Inputmask from 'inputmask';
import $ from 'jquery';
import noUiSlider from 'nouislider';
import 'nouislider/dist/nouislider.css';
import select2 from 'select2';
import 'select2/dist/css/select2.css';
import Sortable from 'sortablejs';
import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.css';
import { COUNTRIES, expose, html, isoDay, TASKS, widget } from './shared.js';

select2(window, $);

const options = ['', ...COUNTRIES].map((name) => `<option>${name}</option>`).join('');
const select = (attributes = '') =>
  html(`<label for="f">Country</label><select id="f" style="width: 300px" ${attributes}>${options}</select>`);
const input = (label) => html(`<label for="f">${label}</label><input id="f">`);

function withSelect2(attributes) {
  const field = $(select(attributes)).select2();
  expose(() => field.select2('data').map(({ text }) => text));
}

function withFlatpickr(settings) {
  const picker = flatpickr(input('Arrival'), { defaultDate: '2031-01-15', ...settings });
  expose(() => picker.selectedDates.map(isoDay));
}

function withTime(settings) {
  const picker = flatpickr(input('Arrival'), { enableTime: true, defaultDate: '2031-01-15 09:05', ...settings });
  expose(() => flatpickr.formatDate(picker.selectedDates[0], 'Y-m-d H:i:S'));
}

function withSortable(settings) {
  const items = TASKS.map((task) => `<li data-id="${task}" style="padding: 10px; cursor: grab">${task}</li>`);
  let order = TASKS;
  const list = Sortable.create(html(`<ul>${items.join('')}</ul>`), {
    animation: 100,
    onEnd: () => {
      order = list.toArray();
    },
    ...settings,
  });
  expose(() => order);
}

({
  select2: () => withSelect2(),
  select2Multiple: () => withSelect2('multiple'),
  flatpickr: () => withFlatpickr(),
  flatpickrTyped: () => withFlatpickr({ allowInput: true, dateFormat: 'd.m.Y', defaultDate: '15.01.2031' }),
  flatpickrHalfDays: () => withTime(),
  flatpickrWorded: () =>
    withTime({ time_24hr: true, enableSeconds: true, allowInput: true, altInput: true, altFormat: 'F j, Y  H:i:S' }),
  select2Tags() {
    const field = $(html('<label for="f">Tags</label><select id="f" style="width: 300px" multiple></select>')).select2({
      tags: true,
    });
    expose(() => field.val());
  },
  sortable: () => withSortable(),
  sortableByPointer: () => withSortable({ forceFallback: true }),
  imask() {
    const mask = IMask(input('Phone'), { mask: '(000) 000-0000', lazy: false });
    expose(() => mask.unmaskedValue);
  },
  inputmask() {
    const mask = new Inputmask('aa-9999').mask(input('Plate'));
    expose(() => mask.unmaskedvalue());
  },
  choices() {
    const choices = new Choices(select());
    expose(() => choices.getValue(true));
  },
  choicesPrompting() {
    const field = select();
    Object.assign(field.options[0], { value: '', text: '---------' });
    const choices = new Choices(field);
    expose(() => choices.getValue(true));
  },
  choicesMultiple() {
    const field = select('multiple');
    field.options[0].remove();
    const choices = new Choices(field);
    expose(() => choices.getValue(true));
  },
  tomSelect() {
    const tom = new TomSelect(select());
    expose(() => tom.getValue());
  },
  noUiSlider() {
    const slider = noUiSlider.create(html('<div></div>'), {
      start: [100, 900],
      step: 5,
      range: { min: 0, max: 1000 },
      handleAttributes: [{ 'aria-label': 'From' }, { 'aria-label': 'To' }],
    });
    expose(() => slider.get(true));
  },
})[widget]();
