// What a person did to one control, as steps.
import { msg } from '../../i18n/messages';
import { fold } from '../../lib/search';
import type { Target } from '../../protocol/intent';
import type { FixedStep, Place } from '../../protocol/routines';
import type { LogEntry } from '../../protocol/teaching';
import type { UserText } from '../../protocol/user-text';
import { isSearchField } from '../assemble';
import { placeOf } from '../places';

export type EntryOf<Kind extends LogEntry['kind']> = Extract<LogEntry, { kind: Kind }>;
export type Act = Exclude<LogEntry, EntryOf<'status' | 'leaving' | 'arrived' | 'moved' | 'asked' | 'joined'>>;

/** Words a hand-over in the user's language. */
export type Localize = (text: UserText) => string;

/** A longer suggestion has more than the value in it, such as a description, and is not found by typing it. */
const MOST_WORDS_IN_A_SUGGESTION = 3;

export function stepsFor(act: Act, localize: Localize): FixedStep[] {
  switch (act.kind) {
    case 'click':
      return [{ type: 'click', target: placeOf(act.target), how: act.how, hold: act.hold }];
    case 'edit':
      if (!act.secret || act.value !== '') return stepsForText(act);
      return [handOverOf(placeOf(act.target), localize)];
    case 'choose':
      return [{ type: 'fill', fields: [{ target: placeOf(act.target), value: act.value }] }];
    case 'type':
      return [{ type: 'type', text: act.text, target: placeOf(act.target) }];
    case 'press':
      return [{ type: 'press', keys: act.keys, target: act.target && placeOf(act.target) }];
    case 'drag': {
      const { from, to, dx, dy } = act;
      return [{ type: 'drag', from: placeOf(from), ...(to ? { to: placeOf(to) } : { dx, dy }) }];
    }
    case 'upload':
      return [{ type: 'hand_over', need: localize(msg('needFile', act.target.name)) }];
    case 'value': {
      const { label, column, target } = act.reading;
      return [{ type: 'read', ...act.reading, saveAs: column ?? label ?? (target?.name || 'value') }];
    }
    case 'list':
      return [{ type: 'collect', name: 'table.csv', target: act.source }];
  }
}

export const handOverOf = (target: Place, localize: Localize): FixedStep => ({
  type: 'hand_over',
  need: localize(msg('needSecret', target.name)),
  target,
});

/** Text that was added to a document is added again, so that a replay keeps what others have written since. */
function stepsForText({ target: described, value, before = '' }: EntryOf<'edit'>): FixedStep[] {
  const target = placeOf(described);
  const adding = (keys: string, text: string): FixedStep[] => [
    { type: 'press', keys, target },
    { type: 'type', text, target },
  ];
  const isLonger = before.trim() !== '' && value.length > before.length;
  if (isLonger && value.startsWith(before)) return adding('Control+End', value.slice(before.length));
  if (isLonger && value.endsWith(before)) return adding('Control+Home', value.slice(0, -before.length));
  return [{ type: 'fill', fields: [{ target, value }] }];
}

/** One act that stands for both, where the later only continues or corrects the earlier. */
export function merge(earlier: LogEntry, later: Act): Act | undefined {
  if (!('target' in earlier && earlier.target && 'target' in later && later.target)) return undefined;
  if (earlier.tab !== later.tab) return undefined;
  if (earlier.target.ref !== later.target.ref) return acrossControls(earlier, earlier.target, later);
  if (earlier.kind === 'type' && later.kind === 'type') return { ...earlier, text: earlier.text + later.text };
  if (earlier.kind === 'edit' && later.kind === 'edit')
    return { ...later, target: earlier.target, before: earlier.before };
  if (earlier.kind === 'choose' && later.kind === 'choose') return { ...earlier, value: later.value };
  const isPlainClick = earlier.kind === 'click' && !earlier.how;
  const goesOn = ['edit', 'type'].includes(later.kind) || (later.kind === 'click' && later.how === 'double');
  return isPlainClick && goesOn ? later : undefined;
}

/** A code that has a box for each digit is one secret, and a dropdown's option is its value, which can be an input. */
function acrossControls(earlier: LogEntry, target: Target, later: Act): Act | undefined {
  if (earlier.kind === 'edit' && later.kind === 'edit')
    return earlier.secret === 'code' && later.secret === 'code' ? earlier : undefined;
  if (later.kind !== 'click' || later.target.role !== 'option') return undefined;
  if (target.role !== 'combobox' || isSearchField(target)) return undefined;
  const { name } = later.target;
  const completes = earlier.kind === 'edit' && isSuggestionFor(earlier.value, name);
  return completes || earlier.kind === 'click' ? { kind: 'choose', tab: later.tab, target, value: name } : undefined;
}

const isSuggestionFor = (typed: string, name: string): boolean =>
  fold(name) === fold(typed) ||
  (fold(name).startsWith(fold(typed)) && name.split(' ').length <= MOST_WORDS_IN_A_SUGGESTION);

/** An edit with the whole of the suggestion that is clicked next, so that one input serves both. */
export function completedBy(edit: Act, click: Act): Act | undefined {
  if (edit.kind !== 'edit' || !edit.value || edit.secret || edit.before !== undefined || isSearchField(edit.target))
    return undefined;
  if (click.kind !== 'click' || !['option', 'listitem'].includes(click.target.role)) return undefined;
  const { name } = click.target;
  // Punctuation sets off what the page has added, as in "Oslo, Norway".
  return isSuggestionFor(edit.value, name) && !/[,(<|·]/.test(name) ? { ...edit, value: name } : undefined;
}
