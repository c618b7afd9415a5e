import { registerRichText } from '@lexical/rich-text';
import { basicSetup, EditorView as CodeMirror } from 'codemirror';
import CodeMirror5 from 'codemirror5';
import 'codemirror5/lib/codemirror.css';
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from 'lexical';
import { baseKeymap, toggleMark } from 'prosemirror-commands';
import { keymap } from 'prosemirror-keymap';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import 'prosemirror-view/style/prosemirror.css';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { expose, html, numbered, widget } from './shared.js';

const OLD = 'Old text';

({
  quill() {
    const quill = new Quill(html(`<div>${OLD}</div>`), { theme: 'snow' });
    expose(() => quill.getText().trimEnd().split('\n'));
  },
  proseMirror() {
    const doc = schema.node('doc', null, [schema.node('paragraph', null, [schema.text(OLD)])]);
    const plugins = [keymap({ ...baseKeymap, 'Mod-b': toggleMark(schema.marks.strong) })];
    const view = new EditorView(html('<div></div>'), { state: EditorState.create({ doc, plugins }) });
    expose(() =>
      view.state.doc.children.map((block) => (block.firstChild?.marks.length ? '*' : '') + block.textContent),
    );
  },
  lexical() {
    const editor = createEditor({ onError: console.error });
    editor.setRootElement(html('<div contenteditable="true" role="textbox"></div>'));
    registerRichText(editor);
    editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode(OLD))), { discrete: true });
    expose(() => editor.read(() => $getRoot().getTextContent().split(/\n+/)));
  },
  codeMirror() {
    // Long enough that most of it is never drawn.
    const doc = numbered(500, '// line').join('\n');
    const view = new CodeMirror({ doc, extensions: basicSetup, parent: html('<div></div>') });
    view.dom.style.height = '300px';
    expose(() => view.state.doc.toString().split('\n'));
  },
  codeMirror5() {
    const editor = CodeMirror5(html('<div></div>'), { value: numbered(500, '// line').join('\n'), lineNumbers: true });
    expose(() => editor.getValue().split('\n'));
  },
})[widget]();
