import { ContentState, Editor, EditorState } from 'draft-js';
import 'draft-js/dist/Draft.css';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { expose, root } from './shared.js';

function App() {
  const [state, set] = useState(() => EditorState.createWithContent(ContentState.createFromText('Old text')));
  useEffect(() => expose(() => state.getCurrentContent().getPlainText().split('\n')), [state]);
  return <Editor editorState={state} onChange={set} />;
}

createRoot(root).render(<App />);
