import { once } from 'node:events';
import { expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { inEachBrowser } from '../../support/index.js';
import { buttons, heldRequest, press } from './helpers.js';

inEachBrowser('live connections', (errand) => {
  test('a frame is held with those behind it, and a denied one is answered', async ({ onTestFinished }) => {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => server.close());
    await once(server, 'listening');
    const heard = [];
    server.on('connection', (socket) => socket.on('message', (data) => heard.push(JSON.parse(data).method)));
    const site = await errand.serve(
      buttons(
        { alpha: `call('typing'); call('notes.remove'); call('notes.renumber'); call('notes.list')` },
        `<script>const socket = new WebSocket('ws://127.0.0.1:${server.address().port}/rpc?token=1');
        const call = (method) => socket.send(JSON.stringify({ jsonrpc: '2.0', id: method, method, params: { note: 7 } }));
        socket.onopen = () => call('ping');
        socket.onmessage = ({ data }) => say('Error for ' + JSON.parse(data).id);</script>`,
      ),
    );
    const tab = await errand.open(site.url());
    await expect.poll(() => heard).toEqual(['ping']);
    const run = await errand.start(tab);

    await press(run, 'alpha');
    expect(await heldRequest(run)).toMatchObject({
      url: expect.stringMatching(/^ws:.*\/rpc$/),
      fields: [{ value: 'notes.remove' }, { name: 'note', value: '7' }],
    });
    await expect.poll(() => heard).toEqual(['ping', 'typing']);
    await run.deny();
    expect(await run.call('read_page', {})).toContain('Error for notes.renumber');
    await expect.poll(() => heard.slice(2)).toEqual(['notes.list']);

    await press(run, 'alpha');
    await run.approve();
    expect(run.eventsOf('call_result').at(-1).status).toBe('ok');
    await expect.poll(() => heard.slice(3)).toEqual(['typing', 'notes.remove', 'notes.renumber', 'notes.list']);
    expect(run.cards).toHaveLength(2);
  });

  test('a reply that comes in several frames is waited for', async ({ onTestFinished }) => {
    const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    onTestFinished(() => server.close());
    await once(server, 'listening');
    server.on('connection', (socket) => socket.on('message', () => setTimeout(() => socket.send('part'), 10)));
    const site = await errand.serve(
      buttons(
        { alpha: 'socket.send(new Uint8Array([9, 9, 9, 9, 9, 9]))' },
        `<script>const socket = new WebSocket('ws://127.0.0.1:${server.address().port}');
        let frames = 0;
        socket.onopen = () => say('Open');
        socket.onmessage = () => (++frames < 20 ? socket.send('ack') : say('Row is gone'));</script>`,
      ),
    );
    const run = await errand.start(site.url(), { approveAll: true });
    await run.call('wait', { text: 'Open' });
    expect(await press(run, 'alpha')).toContain('Row is gone');
  });
});
