// The native messaging host. The browser starts it, and it lasts as long as the extension keeps its port open.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { messageOf } from '../utils/lib/failure';
import { relay, writeMessage } from './clients/relay';
import { listenPrivately } from './clients/sockets';
import { main } from './common/main';

await main(async (interrupted) => {
  // Chromium passes the extension's origin, and Firefox the path of the host's manifest.
  const browser = process.argv[2]?.startsWith('chrome-extension://') ? 'chromium' : 'firefox';
  const server = createServer();
  const relaying = relay(server, process.stdin, process.stdout, async (installId) => {
    await listenPrivately(server, `${browser}-${installId}`);
    writeMessage(process.stdout, { isListening: true });
  });
  try {
    await Promise.race([relaying, once(interrupted, 'abort')]);
    return 0;
  } catch (error) {
    writeMessage(process.stdout, { problem: messageOf(error) });
    return 1;
  }
});
