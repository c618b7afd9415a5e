import Handsontable from 'handsontable';
import { expose, html } from './shared.js';

const sheet = new Handsontable(html('<div></div>'), {
  data: [
    ['Bolts', '4', ''],
    ['Nuts', '', ''],
  ],
  colHeaders: ['Part', 'Count', 'Note'],
  height: 200,
  licenseKey: 'non-commercial-and-evaluation',
});
expose(() => sheet.getData());
