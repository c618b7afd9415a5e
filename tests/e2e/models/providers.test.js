import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { eventStream, STREAMS } from '../../support/model-streams.js';

const FINISH = { calls: [['finish', { answer: 'Done.' }]] };

function stream(response, events) {
  response.setHeader('content-type', 'text/event-stream');
  return eventStream(events);
}

inEachBrowser('model servers', (errand) => {
  test("one that refuses extensions' origins works, while pages still show it theirs", async () => {
    const ollama = await errand.serve({
      '/v1/chat/completions': ({ headers }, response) =>
        /-extension:/.test(headers.origin) ? response.writeHead(403).end() : stream(response, STREAMS.chat(FINISH)),
      '/v1/models': ({ headers }, response) => {
        response.writeHead(/-extension:/.test(headers.origin) ? 403 : 200, { 'content-type': 'application/json' });
        return '{"data": [{"id": "qwen3"}]}';
      },
    });
    const baseUrl = ollama.url('/', '127.0.0.1');
    const profile = { ...errand.model.profile, baseUrl };
    expect(await errand.command('listModels', { profile })).toEqual({ models: ['qwen3'] });

    await errand.profile({ baseUrl });
    const site = await errand.serve('<h1>Hello</h1>');
    const run = await errand.start(site.url());
    expect(await run.ended()).toMatchObject({ reason: 'finished' });

    await run.page.evaluate((url) => fetch(url, { method: 'POST' }).catch(() => {}), `${baseUrl}v1/chat/completions`);
    expect(ollama.writes.map(({ headers }) => headers.origin)).toEqual([undefined, new URL(site.url()).origin]);
  });

  test('a conversation goes on through a switch to each protocol, and each key stays with its server', async () => {
    await errand.profile({}, 'first-key');
    const run = await errand.start((await errand.serve('<h1>The code is 7Q2</h1>')).url());
    await run.call('read_page', {});
    await run.finish();

    for (const [protocol, path] of [
      ['responses', '/v1/responses'],
      ['anthropic', '/v1/messages'],
    ]) {
      const server = await errand.serve({ [path]: (_, response) => stream(response, STREAMS[protocol](FINISH)) });
      await errand.profile({ protocol, baseUrl: server.url() });
      await run.send('And again.');
      expect(await run.ended()).toMatchObject({ reason: 'finished' });
      expect(server.requests[0].body).toContain('7Q2');
      expect(JSON.stringify(server.requests)).not.toContain('first-key');
    }
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await errand.serve({});
    const moved = await errand.serve({
      '/v1/messages': (_, response) => response.writeHead(307, { location: elsewhere.url('/v1/messages') }).end(),
    });
    const profile = { ...errand.model.profile, protocol: 'anthropic', baseUrl: moved.url() };
    expect((await errand.command('testProfile', { profile, key: 'secret' })).message).toContain('redirects');
    expect(elsewhere.requests).toEqual([]);
  });

  test('a rate limit is counted down and retried', async () => {
    const run = await errand.start((await errand.serve('<h1>Hello</h1>')).url());
    run.request.reply({ status: 429, error: 'Slow down' });
    expect((await run.until(() => run.conversation.live.retry)).cause.key).toBe('rateLimit');
    expect(await run.finish()).toMatchObject({ reason: 'finished' });
    expect(run.conversation.live.retry).toBeUndefined();
  });
});
