import { describe, expect, test } from 'vitest';
import { changeMadeBy } from '../../../utils/journal/outcomes';
import { durationOf, stateOf } from '../../../utils/journal/steps';
import { timelineOf } from '../../../utils/journal/timeline';
import {
  approvalCard,
  byDelegate,
  clickOn,
  closed,
  decided,
  dispatched,
  finished,
  journalOf,
  message,
  reply,
  result,
  start,
  step,
} from '../../support/journal.js';

const DELETE = clickOn('Delete');
const REQUEST = {
  kind: 'request',
  url: 'https://shop.example/',
  request: { id: 'r', method: 'DELETE', url: 'https://shop.example/1', fields: [], releasable: true },
};

const blocksOf = (...entries) => timelineOf(journalOf(...entries));
const activitiesOf = (...entries) => blocksOf(start('Go'), ...entries)[1].activities;
const stepOf = (...entries) => activitiesOf(reply('a', 'click'), ...entries)[0];

describe('the timeline', () => {
  test('splits work at a message, and gives each ending the steps of its own run', () => {
    const blocks = blocksOf(
      [start('One'), step('a', 'find'), message('Also this'), step('b', 'find'), finished('Done')],
      [start('Two'), step('c', 'find'), finished('Done')],
    );
    expect(blocks.map(({ kind }) => kind).join(' ')).toBe('message work message work end message work end');
    const ends = blocks.filter(({ kind }) => kind === 'end');
    expect(ends.map(({ steps }) => steps.map(({ call }) => call.id))).toEqual([['a', 'b'], ['c']]);
  });

  test('shows a comment beside calls, and leaves an answer to the ending', () => {
    const activities = activitiesOf(
      reply('a', 'find', {}, { text: 'Looking.' }),
      reply('', '', {}, { text: 'Found.', calls: [] }),
    );
    expect(activities).toMatchObject([{ kind: 'comment', text: 'Looking.' }, { kind: 'step' }]);
  });

  test('counts the tokens of a reply once, however many calls it has', () => {
    const calls = ['a', 'b'].map((id) => ({ id, name: 'find', arguments: '{}' }));
    const usage = { input: 10, cached: 0, output: 2 };
    expect(activitiesOf(reply('', '', {}, { calls, usage })).map(({ choice }) => choice?.usage)).toEqual([
      usage,
      undefined,
    ]);
  });

  test('keeps calls apart when a server reuses their id', () => {
    expect(activitiesOf(step('0', 'find'), reply('0', 'click'), result('0', 'failed')).map(stateOf)).toEqual([
      'ok',
      'failed',
    ]);
  });

  test('nests interleaved delegates under the call that started them', () => {
    const started = (task) => ({ type: 'agent_started', name: 'researcher', task, call: 'a' });
    const [parent, ...others] = activitiesOf(
      [reply('a', 'delegate'), dispatched('a')],
      byDelegate('one', started('Kettles'), reply('a', 'find')),
      byDelegate('two', started('Toasters'), step('a', 'read_page')),
      byDelegate('one', result('a', 'failed'), { type: 'agent_ended', ending: { reason: 'stopped' } }),
    );
    expect(others).toEqual([]);
    expect(stateOf(parent)).toBe('running');
    expect(parent.delegates.map(({ task, activities, ending }) => [task, activities.map(stateOf), ending])).toEqual([
      ['Kettles', ['failed'], { reason: 'stopped' }],
      ['Toasters', ['ok'], undefined],
    ]);
  });

  test('marks handoffs and compactions', () => {
    const entries = [
      { type: 'handed_off', to: 'researcher', summary: 'Over to you', recap: '', from: 0 },
      { type: 'compacted', summary: 'So far', recap: '', from: 0 },
    ];
    expect(activitiesOf(entries)).toMatchObject([
      { kind: 'handoff', to: 'researcher', text: 'Over to you' },
      { kind: 'compaction', text: 'So far' },
    ]);
  });
});

describe('a step', () => {
  const approved = (intent) => decided('a', intent, 'destructive', 'approved');
  const denied = (intent) => decided('a', intent, 'destructive', 'denied');

  test('goes from queued through waiting and running to its result', () => {
    const entries = [approvalCard('c', 'a', DELETE), closed('c', 'approve'), dispatched('a'), result('a', 'unknown')];
    const states = [0, 1, 2, 3, 4].map((count) => stateOf(stepOf(entries.slice(0, count))));
    expect(states).toEqual(['queued', 'waiting', 'queued', 'running', 'unknown']);
  });

  test('waits again when its request is held after the run has ended', () => {
    expect(stateOf(stepOf(dispatched('a'), result('a'), finished('Done'), approvalCard('c', 'a', REQUEST)))).toBe(
      'waiting',
    );
  });

  test('takes as long as choosing and acting did, without the waits for the user', () => {
    const before = [approvalCard('c', 'a', DELETE), closed('c', 'approve')];
    const during = [approvalCard('d', 'a', REQUEST), closed('d', 'approve')];
    expect(durationOf(stepOf(before, dispatched('a'), during, result('a')))).toBe(500 + 2000);
  });

  const write = (outcome, key = 'k') => ({
    kind: 'write',
    key,
    method: 'DELETE',
    url: 'https://shop.example/1',
    outcome,
  });
  const ended = (status, ...details) => [dispatched('a'), result('a', status, { details })];
  const late = (outcome) => ({ type: 'write_updated', call: 'a', write: write(outcome) });

  test.each([
    ['was approved and stayed in the page', 'made', [approved(DELETE), ended('ok')]],
    [
      'was covered by a count',
      'made',
      [decided('a', DELETE, 'destructive', 'covered'), ended('ok', write('accepted'))],
    ],
    ['had its request released', 'made', [decided('a', DELETE), approved(REQUEST), ended('ok', write('accepted'))]],
    [
      'had one write taken before another was denied',
      'made',
      [approved(DELETE), denied(REQUEST), ended('denied', write('accepted'))],
    ],
    ['saved a memory', 'made', [decided('a', { kind: 'memory', text: 'Tea' }, 'act', 'approved'), ended('ok')]],
    ['was answered late', 'made', [approved(DELETE), ended('unknown', write('unknown')), late('accepted')]],
    ['was stored without details', 'made', [approved(DELETE), dispatched('a'), result('a')]],
    ['was cut short by a crash', 'unknown', [approved(DELETE), ended('unknown')]],
    ['got no answer', 'unknown', [approved(DELETE), ended('unknown', write('accepted', 'j'), write('unknown'))]],
    ['was refused', undefined, [approved(DELETE), ended('failed', write('refused'))]],
    ['was refused in part', 'unknown', [approved(DELETE), ended('failed', { ...write('refused'), isPartial: true })]],
    [
      'needed no approval, and got no answer',
      'unknown',
      [decided('a', DELETE), dispatched('a'), ended('unknown', write('unknown'))],
    ],
    ['was refused late', undefined, [approved(DELETE), ended('ok'), late('unknown'), late('refused')]],
    ['failed in the page', undefined, [approved(DELETE), ended('failed')]],
    ['was harmless, though approved', undefined, [decided('a', DELETE, 'act', 'approved'), ended('ok')]],
    ['was stopped after its approval', undefined, [approved(DELETE), result('a', 'skipped')]],
    ['had its request dropped', undefined, [approved(DELETE), denied(REQUEST), ended('denied')]],
    ['had its request dropped late', undefined, [approved(DELETE), ended('ok'), denied(REQUEST)]],
    ['was denied once the page had changed', undefined, [approved(DELETE), dispatched('a'), denied(DELETE)]],
  ])('that %s is a change: %s', (_, expected, entries) => {
    expect(changeMadeBy(stepOf(entries.flat()))).toBe(expected);
  });

  test('shows what a late answer made of it', () => {
    expect(stateOf(stepOf(ended('ok'), late('refused')))).toBe('failed');
    expect(stateOf(stepOf(ended('unknown', write('unknown')), late('accepted')))).toBe('ok');
  });
});
