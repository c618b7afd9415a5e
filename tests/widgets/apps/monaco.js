import { editor } from 'monaco-editor/editor/editor.api.js';
import { expose, html } from './shared.js';

// Plain text needs none of the worker's services.
self.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob([]))) };
const view = editor.create(html('<div style="height: 300px"></div>'), { value: 'Old text' });
expose(() => view.getValue().split('\n'));
