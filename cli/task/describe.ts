// Steps, cards and endings as lines for a terminal.

import { inEnglish } from '../../utils/i18n/messages';
import { problemOf } from '../../utils/i18n/results';
import type { CallRecord } from '../../utils/journal/call-records';
import { changesOf, labelOf } from '../../utils/journal/changes';
import { documentOf, whereaboutsOf } from '../../utils/journal/whereabouts';
import { shorten } from '../../utils/lib/text';
import type { Card } from '../../utils/protocol/cards';
import type { Ending, EventOf } from '../../utils/protocol/events';
import type { Change, Field, Intent, Move } from '../../utils/protocol/intent';
import { oneLine } from '../common/printable';

const LONGEST_STEP = 160;

type Row = [label: string, value: string | undefined];

export function describeStep({ call, reply, decisions }: CallRecord, result: EventOf<'call_result'>): string {
  const intent = decisions[0]?.intent;
  const subject = intent?.kind === 'act' ? intent.moves.map(controlOf).join(', ') : call.arguments;
  const step = `  ${result.status.padEnd(8)}${reply.chosenBy.padEnd(9)}${clipped(`${call.name} ${subject}`)}`;
  return ['failed', 'unknown'].includes(result.status)
    ? `${step}\n          ${clipped(inEnglish(problemOf(result)))}`
    : step;
}

export function describeCard(card: Card): string {
  switch (card.kind) {
    case 'approval':
      return table(`Approval needed on ${card.site} (${card.concerns.join(', ')})`, [
        ...rowsOfCause(card.cause ?? []),
        ...rowsOf(card.intent),
        ['Document', documentOf(card)],
        ['Note', card.isAutosave ? 'Approving also covers later saves of this document in this task.' : undefined],
      ]);
    case 'question':
      return table(
        `The model asks: ${card.question}`,
        card.choices.map((choice) => ['Choice', choice]),
      );
    case 'handover':
      return table(`The page is yours (${card.cause})`, [['Needed', card.need]]);
    case 'limit':
      return table(`A limit was reached (${card.limit})`, [['So far', card.summary]]);
  }
}

/** Why a task did not get all the way, if it did not. */
export function describeShortfall(ending: Ending): string | undefined {
  switch (ending.reason) {
    case 'finished':
      return ending.outcome === 'done' ? undefined : `The model reports the task as ${ending.outcome}.`;
    case 'replied':
      return undefined;
    case 'stopped':
      return 'Stopped.';
    case 'limit':
    case 'guardrail':
      return `Stopped: ${oneLine(ending.message)}`;
    case 'failed':
      return `Failed: ${oneLine(ending.message)}`;
  }
}

function rowsOf(intent: Intent): Row[] {
  switch (intent.kind) {
    case 'read':
      return [['Read', intent.url]];
    case 'navigate':
      return [
        ['Open', intent.url],
        ['For', intent.link?.target.surroundings],
      ];
    case 'act':
      return [...intent.moves.flatMap(rowsOfMove), ...rowsOfSubjects(intent.moves)];
    case 'request':
      return [intent.request, ...(intent.others ?? [])].flatMap(({ method, url, fields }): Row[] => [
        ['Request', `${method} ${url}`],
        ...fields.map(rowOfField),
      ]);
    case 'dialog':
      return [
        ['Say yes', intent.text || intent.dialog],
        ['Value', intent.value],
      ];
    case 'memory':
      return [['Remember', intent.text]];
  }
}

function rowsOfMove(move: Move): Row[] {
  const { target, form } = move;
  return [
    ['Control', controlOf(move)],
    ['Beside', target.surroundings],
    ['Dialog', target.dialog],
    ['Value', move.value],
    ['Link', move.href],
    ['Amounts', move.prices.join(', ')],
    ['Form', form && !form.isUnaddressed ? `${form.method.toUpperCase()} ${form.action}` : undefined],
    ...(form?.fields ?? []).map(rowOfField),
  ];
}

function rowsOfCause(moves: Move[]): Row[] {
  const after = moves.map((move): Row => ['After', controlOf(move)]);
  return [...after, ['Beside', moves.at(-1)?.target.surroundings], ...rowsOfSubjects(moves)];
}

function rowsOfSubjects(moves: Move[]): Row[] {
  const { names = [], count = 0 } = moves.at(-1)?.ticked ?? {};
  const source = moves.at(-1)?.source;
  const shown = (state: Change['to']) => (typeof state === 'string' ? `"${state}"` : state ? 'on' : 'off');
  return [
    ...moves
      .slice(-1)
      .flatMap(whereaboutsOf)
      .map((place): Row => ['Page', place]),
    ['It asks', moves.at(-1)?.question],
    ['For', moves.at(-1)?.openedFrom],
    ['Moves', source?.inRow ? source.surroundings : source?.name],
    ...names.map((name): Row => ['Ticked', name]),
    ['Ticked', count > names.length ? `and ${count - names.length} more` : undefined],
    ...changesOf(moves).map(
      (change): Row => ['Changes', `${labelOf(change)}: ${shown(change.from)} → ${shown(change.to)}`],
    ),
  ];
}

function rowOfField({ name, value }: Field): Row {
  return ['Sends', `${name}: ${value}`];
}

function controlOf({ target: { role, name }, looksLike, icon = looksLike }: Move): string {
  const control = name ? `${role} "${name}"` : `unnamed ${role}`;
  return icon && icon !== name ? `${control} (${icon})` : control;
}

const clipped = (text: string): string => shorten(oneLine(text), LONGEST_STEP);

function table(heading: string, rows: Row[]): string {
  const lines = rows.flatMap(([label, value]) => (value ? [`    ${label.padEnd(9)}${oneLine(value)}`] : []));
  return [oneLine(heading), ...lines].join('\n');
}
