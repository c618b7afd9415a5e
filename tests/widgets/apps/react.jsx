import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { expose, root, widget } from './shared.js';

/** Shows one of `widgets`, each a component that gets the application's state as `value` and `set`. */
export function mount(widgets) {
  const Widget = widgets[widget];
  function App() {
    const [value, set] = useState();
    useEffect(() => expose(() => value ?? null), [value]);
    return <Widget value={value} set={set} />;
  }
  createRoot(root).render(<App />);
}
