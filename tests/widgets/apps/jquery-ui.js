import './global-jquery.js';
import 'jquery-ui/dist/jquery-ui.js';
import 'jquery-ui/dist/themes/base/jquery-ui.css';
import $ from 'jquery';
import { expose, html, isoDay, widget } from './shared.js';

({
  datepicker() {
    const field = $(html('<input aria-label="Born" readonly>')).datepicker({ changeMonth: true, changeYear: true });
    expose(() => isoDay(field.datepicker('getDate')));
  },
  slider() {
    const slider = $(html('<div></div>')).slider({ max: 200, step: 10 });
    expose(() => slider.slider('value'));
  },
  box() {
    const box = $(html('<div style="width: 100px; height: 60px; cursor: move">Note</div>'));
    box.draggable().resizable({ handles: 'se' });
    expose(() => ['left', 'top', 'width', 'height'].map((side) => Math.round(Number.parseFloat(box.css(side)))));
  },
  tabs() {
    const tabs = $(
      html('<div><ul><li><a href="#a">Plan</a><li><a href="#b">Costs</a></ul><p id="a">A<p id="b">B</div>'),
    ).tabs();
    expose(() => tabs.tabs('option', 'active'));
  },
})[widget]();
