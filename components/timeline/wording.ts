// Steps in plain words. What a step does to a page is worded from the page's facts where the gate recorded them.

import type { TimelineStep } from '../../utils/journal/steps';
import { brief } from '../../utils/lib/text';
import { z } from '../../utils/lib/zod';
import type { Intent, Move, Target } from '../../utils/protocol/intent';
import type { RowStatus } from '../../utils/protocol/routines';
import { inOrder, shortUrl } from '../format';
import { type MessageKey, t } from '../i18n';

const MAX_QUOTE_LENGTH = 80;

/** Reads a call's arguments as text, and gives '' for what the model left out or got wrong. */
type Argument = (name: string) => string;

function argumentsOf(json: string): Argument {
  try {
    const values = z.record(z.string(), z.coerce.string()).parse(JSON.parse(json));
    return (name) => values[name] ?? '';
  } catch {
    return () => '';
  }
}

const excerpt = (text: string): string => brief(inOrder(text), MAX_QUOTE_LENGTH);

export function quote(text: string): string {
  return t('quoted', excerpt(text));
}

export function describeMove({ gesture, target, value = '' }: Move): string {
  const control = target.name ? quote(target.name) : t('unnamedControl');
  switch (gesture) {
    case 'point':
      return t('movePoint', control);
    case 'activate':
      return t(['checkbox', 'switch'].includes(target.role) ? 'moveToggle' : 'moveActivate', control);
    case 'edit':
      return value ? t('moveEdit', control, quote(value)) : t('moveClear', control);
    case 'key':
      return t('moveKey', control, excerpt(value));
    case 'drop':
      return t('moveDrop', control, quote(value));
    case 'upload':
      return t('moveUpload', control, quote(value));
  }
}

/** A key that submits a form is better known by the button that it stands for. */
function describeSubmit(move: Move): string {
  const button = move.gesture === 'key' && move.form?.submitter;
  return button ? t('moveSubmit', quote(button)) : describeMove(move);
}

function describeMoves(moves: Move[]): string {
  const submit = moves.findLast(({ form }) => form);
  const fields = moves.filter((move) => move !== submit);
  const parts = fields.length > 1 ? [t('stepFillMany', fields.length)] : fields.map(describeMove);
  return (submit ? [...parts, describeSubmit(submit)] : parts).join(t('thenSeparator'));
}

/** The text around a control, less the control's own name where that ends it. */
export function surroundingsOf({ name, surroundings }: Pick<Target, 'name' | 'surroundings'>): string {
  const endsWithName = name !== '' && ` ${surroundings}`.endsWith(` ${name}`);
  return endsWithName ? surroundings.slice(0, -name.length).trimEnd() : surroundings;
}

export function describeIntent(intent: Intent): string {
  switch (intent.kind) {
    case 'read':
      return t('stepRead');
    case 'navigate':
      return t('stepOpen', excerpt(shortUrl(intent.url)));
    case 'act':
      return describeMoves(intent.moves);
    case 'request':
      return t('stepRequest', excerpt(intent.request.method), excerpt(shortUrl(intent.request.url)));
    case 'dialog':
      return intent.dialog === 'beforeunload' ? t('stepLeave') : t('stepConfirm', quote(intent.text));
    case 'memory':
      return t('stepRemember', quote(intent.text));
  }
}

function pick(options: Record<string, MessageKey>, choice: string): string | undefined {
  const key = new Map(Object.entries(options)).get(choice);
  return key && t(key);
}

export function describeCall(name: string, json: string): string {
  const argument = argumentsOf(json);
  switch (name) {
    case 'find':
      return t('stepFind', quote(argument('text')));
    case 'web_search':
      return t('stepSearch', quote(argument('query')));
    case 'remember':
      return t('stepNote', quote(argument('text')));
    case 'ask_user':
      return t('stepAsk', quote(argument('question')));
    case 'save_file':
      return t('stepSaveFile', quote(argument('name')));
    case 'check':
      return argument('text') ? t('stepCheckFor', quote(argument('text'))) : t('stepCheck');
    case 'agent_step':
      return t('stepAgent', quote(argument('goal')));
    case 'choose':
      return t('stepChoose', quote(argument('question')));
    case 'review':
      return t('stepReview', quote(argument('criteria')));
    case 'row_done':
      return t('stepRowDone', argument('row'), argument('of'), pick(ROW_STATES, argument('status')) ?? '');
    case 'wait':
      return argument('text') ? t('stepWaitFor', quote(argument('text'))) : t('stepWait');
    case 'scroll':
      return pick({ up: 'stepScrollUp', down: 'stepScrollDown' }, argument('direction')) ?? t('stepScroll');
    case 'navigate':
      return (
        pick({ back: 'stepBack', forward: 'stepForward', reload: 'stepReload' }, argument('to')) ??
        t('stepOpen', excerpt(shortUrl(argument('to'))))
      );
    case 'tabs':
      return (
        pick({ list: 'stepListTabs', switch: 'stepSwitchTab', close: 'stepCloseTab' }, argument('action')) ??
        t('stepOpenTab', excerpt(shortUrl(argument('url'))))
      );
    default:
      return pick(PLAIN_CALLS, name) ?? t('stepOther', quote(name));
  }
}

const PLAIN_CALLS: Record<string, MessageKey> = {
  read_page: 'stepRead',
  click: 'stepClick',
  fill: 'stepFill',
  press: 'stepPress',
  drag: 'stepDrag',
  screenshot: 'stepScreenshot',
  hand_over: 'stepHandOver',
  delegate: 'stepDelegate',
  hand_off: 'stepHandOff',
  finish: 'stepFinish',
  list_rows: 'stepListRows',
  repair_step: 'stepRepair',
  save_results: 'stepSaveResults',
};

const ROW_STATES: Record<RowStatus, MessageKey> = {
  done: 'stateOk',
  failed: 'stateFailed',
  denied: 'stateDenied',
  unknown: 'stateUnknown',
  'not run': 'stateSkipped',
};

/** What was decided for the step, and what still stands on a card that waits for the decision. */
function intentsOf({ decisions, cards }: TimelineStep): Intent[] {
  const waiting = cards.flatMap(({ raised: { card }, answer }) =>
    card.kind === 'approval' && !answer ? card.intent : [],
  );
  return [...decisions.map(({ intent }) => intent), ...waiting];
}

function movesOf(step: TimelineStep): Move[] {
  return intentsOf(step).flatMap((intent) => (intent.kind === 'act' ? intent.moves : []));
}

export function describeStep(step: TimelineStep): string {
  const moves = movesOf(step);
  if (moves.length > 0) return describeMoves(moves);
  const [intent] = intentsOf(step);
  return intent?.kind === 'memory' ? describeIntent(intent) : describeCall(step.call.name, step.call.arguments);
}

/** The row or dialog that tells the step's control from others of the same name. */
export function describePlace(step: TimelineStep): string | undefined {
  const target = movesOf(step).at(-1)?.target;
  return target && excerpt(target.dialog ?? surroundingsOf(target));
}
