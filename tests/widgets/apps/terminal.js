import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { expose, html } from './shared.js';

const terminal = new Terminal({ rows: 10, cols: 60 });
terminal.open(html('<div></div>'));
let received = '';
terminal.onData((data) => {
  received += data;
  terminal.write(data === '\r' ? '\r\ndone\r\n$ ' : data);
});
terminal.write('$ ', () => expose(() => received));
