import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { linksToRunningBrowser } from '../../../cli/clients/socket-link';
import { listenPrivately } from '../../../cli/clients/sockets';
import { scratchFolder } from '../launcher/scratch.js';

/** A host that answers every request with its owner. Gives a function that ends it. */
async function startHost(owner) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket);
    createInterface({ input: socket }).on('line', (line) => {
      socket.write(`${JSON.stringify({ id: JSON.parse(line).id, reply: { value: owner } })}\n`);
    });
  });
  await listenPrivately(server, owner);
  // Hosts are ordered by the time of their sockets.
  await sleep(30);
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(stop);
  return stop;
}

test('a client connects again only to the browser profile that it had', async () => {
  vi.stubEnv('HOME', scratchFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  const closing = new AbortController();
  const open = linksToRunningBrowser('chromium', closing.signal);
  await startHost('chromium-personal');

  const stopFirst = await startHost('chromium-work');
  const first = await open();
  stopFirst();
  await expect.poll(() => first.isOpen).toBe(false);
  const reopening = open();
  const stopSecond = await startHost('chromium-work');
  expect(await (await reopening).send({})).toEqual({ value: 'chromium-work' });

  stopSecond();
  closing.abort();
  await expect(open()).rejects.toThrow(/has closed.*another browser or profile/);
});
