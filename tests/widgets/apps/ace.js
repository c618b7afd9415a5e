import ace from 'ace-builds';
import { expose, html } from './shared.js';

const editor = ace.edit(html('<div style="height: 300px"></div>'), { value: 'Old text' });
expose(() => editor.getValue().split('\n'));
