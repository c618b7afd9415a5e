import 'tinymce';
import 'tinymce/icons/default';
import 'tinymce/models/dom';
import 'tinymce/skins/ui/oxide/skin.css';
import 'tinymce/themes/silver';
import { expose, html } from './shared.js';

const settings = { license_key: 'gpl', skin: false, content_css: false, promotion: false };
window.tinymce.init({ ...settings, target: html('<textarea>Old text</textarea>') }).then(([editor]) => {
  expose(() => editor.getContent({ format: 'text' }).split(/\n+/));
});
