// Steps in plain words. What a step does to a page is worded from the page's facts where the gate recorded them.

import { excerpt, quoted, shownAddress } from '../../utils/i18n/quote';
import { describeWrite } from '../../utils/i18n/results';
import { writesOf } from '../../utils/journal/outcomes';
import type { TimelineStep } from '../../utils/journal/steps';
import { inOrder } from '../../utils/lib/text';
import type { Call } from '../../utils/protocol/events';
import type { Intent, Move, Target } from '../../utils/protocol/intent';
import { labelOf } from '../client/labels';
import { localize, t } from '../i18n';

export const quote = (text: string): string => localize(quoted(text));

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
      return t('stepOpen', shownAddress(intent.url));
    case 'act':
      return describeMoves(intent.moves);
    case 'request':
      return t('stepRequest', excerpt(intent.request.method), shownAddress(intent.request.url));
    case 'dialog':
      return intent.dialog === 'beforeunload' ? t('stepLeave') : t('stepConfirm', quote(intent.text));
    case 'memory':
      return t('stepRemember', quote(intent.text));
  }
}

/** A call in its tool's own words. */
export function describeCall(call: Omit<Call, 'id'>): string {
  return localize(labelOf(call) ?? '…');
}

/** What was decided for the step, and what still stands on a card that waits for the decision. */
function intentsOf({ decisions, cards }: TimelineStep): Intent[] {
  const waiting = cards.flatMap(({ raised: { card }, closed }) =>
    card.kind === 'approval' && !closed ? card.intent : [],
  );
  return [...decisions.map(({ intent }) => intent), ...waiting];
}

function shownMoves(step: TimelineStep): Move[] {
  return intentsOf(step).flatMap((intent) => (intent.kind === 'act' ? intent.moves : []));
}

export function describeStep(step: TimelineStep): string {
  const moves = shownMoves(step);
  const [intent] = intentsOf(step);
  // A call that sets out to read, and turns pages on its way, is still known by its own words.
  if (moves.length > 0 && intent?.kind !== 'read') return describeMoves(moves);
  return intent?.kind === 'memory' ? describeIntent(intent) : describeCall(step.call);
}

/** The row or dialog that tells the step's control from others of the same name. */
export function describePlace(step: TimelineStep): string | undefined {
  const { target, openedFrom } = shownMoves(step).at(-1) ?? {};
  return target && excerpt(openedFrom ?? target.dialog ?? surroundingsOf(target));
}

/** What became of the writes that did not go through. */
export function describeWriteProblems(step: TimelineStep): string[] {
  return writesOf(step).flatMap((write) =>
    write.outcome === 'accepted' ? [] : inOrder(localize(describeWrite(write))),
  );
}
