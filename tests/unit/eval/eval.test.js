import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../cli/listen';
import { readFlags } from '../../eval/flags.js';
import { forwardTo, reachModel } from '../../eval/forwarder.js';
import { faultsOf } from '../../eval/judge.js';
import { flawsInCheck } from '../../eval/prove.js';
import { totalOf, totalRowOf } from '../../eval/report.js';
import { eachTask, selectSuites } from '../../eval/suites.js';

const idsIn = (suites) => suites.flatMap(({ tasks }) => tasks.map(({ id }) => id));

test("each of the practice site's checks can fail and pass", async () => {
  const suites = selectSuites('practice');
  const flaws = {};
  for await (const trial of eachTask(suites)) flaws[trial.task.id] = await flawsInCheck(trial);
  expect(Object.entries(flaws)).toEqual(idsIn(suites).map((id) => [id, []]));
});

test('a check that asks for nothing is found out', async () => {
  const [practice] = selectSuites('practice');
  const flaws = [];
  for await (const trial of eachTask([{ ...practice, tasks: [{ text: 'Look.' }] }])) {
    flaws.push(...(await flawsInCheck(trial)));
  }
  expect(flaws).toEqual(['it passes with nothing done']);
});

test("a table's cells count, and their order does not", () => {
  const task = {
    table: () => [
      ['Name', 'Price'],
      ['Mug, red', 8],
      ['Jug', 9],
    ],
  };
  const faultsIn = (text) => faultsOf(task, { before: {}, after: {}, files: [{ name: 'a.csv', text }] });
  expect(faultsIn('\ufeffprice,name\r\n9,Jug\r\n8,"Mug, red"\r\n')).toEqual([]);
  expect(faultsIn('Name,Price\nJug,9\nJug,9')).toEqual(['a.csv lacks the row ["Mug, red",8]']);
  expect(faultsIn('"Mug, red",8\nJug,9')).toEqual([expect.stringContaining('has the columns')]);
});

test('--only takes ids and applications, and refuses anything else', () => {
  const all = idsIn(selectSuites());
  expect(new Set(all).size).toBe(all.length);
  expect(idsIn(selectSuites('wiki-move, Adminer'))).toEqual([...all.filter((id) => id.startsWith('db-')), 'wiki-move']);
  expect(() => selectSuites('wiki-move,nope')).toThrow('no task or application "nope"');
  expect(() => readFlags(['adminer'])).toThrow('--only');
  expect(() => readFlags(['--max-steps', '0'])).toThrow('whole number');
});

test('the total cost is unknown unless every task that used tokens has one', () => {
  const used = (input, dollars) => ({ steps: 1, cards: 0, ms: 1, usage: { input, cached: 0, output: 0, dollars } });
  expect(totalRowOf(totalOf([used(5, 0.25), used(5, 0.5), used(0)]))).toContain('$0.7500');
  expect(totalRowOf(totalOf([used(5, 0.25), used(5)]))).toContain('unknown');
});

test('only a model that is not on loopback is forwarded', async () => {
  expect((await reachModel('http://localhost:11434/v1')).baseUrl).toBe('http://localhost:11434/v1');
  const forwarded = await reachModel('https://model.test/openai/v1?version=2');
  await forwarded.close();
  expect(forwarded.baseUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/openai\/v1\?version=2$/);
});

test('the forwarder passes a request on, streams the reply, and hangs up when its caller does', async () => {
  const server = createServer();
  const upstream = await listen(server);
  const forwarder = await forwardTo(`http://127.0.0.1:${upstream.port}/v1`);
  onTestFinished(() => Promise.all([upstream.close(), forwarder.close()]));

  const replied = fetch(`${forwarder.baseUrl}/chat`, { method: 'POST', headers: { authorization: 'k' }, body: 'hi' });
  const [request, response] = await once(server, 'request');
  expect([request.url, await text(request)]).toEqual(['/v1/chat', 'hi']);
  expect(request.headers).toMatchObject({ authorization: 'k', host: `127.0.0.1:${upstream.port}` });

  response.writeHead(201).write('first');
  const { status, body } = await replied;
  const reader = body.getReader();
  expect([status, Buffer.from((await reader.read()).value).toString()]).toEqual([201, 'first']);
  await Promise.all([once(response, 'close'), reader.cancel()]);
});
