import { Failure } from '../../../lib/failure';
import type { HeldKey } from '../../../protocol/page-acting';
import { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import type { Refs } from '../../dom/refs';
import { redact } from '../../dom/secrets';
import { rawValueOf, valueOfField } from '../../dom/state';
import { tidy } from '../../dom/text';
import { done, failed, type PreparedAction } from '../action-context';
import { aimAt, requireEnabled } from '../aim';
import { isOperable } from '../facts/controls';
import { moveOn } from '../facts/moves';
import { ENTERED, errorMarksIn } from '../form-errors';
import { announceChoice } from '../input/editing';
import { moveFocus } from '../input/focus';
import { requireChoice, splitWanted } from '../values/choices';
import { echo } from './read-back';

export function prepareSelect(select: HTMLSelectElement, value: string, refs: Refs): PreparedAction {
  const offered = [...select.options].filter((option) => !option.hidden);
  const namesakes = Map.groupBy(offered, ({ label }) => label);
  const choices = offered.map((option) => {
    // Maine and Oregon each have a Portland.
    const hasNamesake = namesakes.get(option.label)?.some((other) => other.value !== option.value);
    const group = hasNamesake && option.closest('optgroup')?.label;
    return {
      item: option,
      label: redact(tidy(group ? `${option.label} (${group})` : option.label)),
      value: option.value,
    };
  });
  const wanted = select.multiple ? splitWanted(choices, value) : [value];
  try {
    const options = wanted.map((each) => requireChoice(choices, each));
    return choose(select, options, refs);
  } catch (error) {
    // An earlier field of the same call may yet bring the option, as a country brings its regions.
    return { element: select, move: moveOn(select, 'edit', refs, value), perform: () => Promise.reject(error) };
  }
}

export function prepareOption(option: HTMLOptionElement, refs: Refs, hold?: HeldKey): PreparedAction {
  const select = option.closest('select');
  if (!select) throw new Failure('This is a suggestion for a text field.', 'Fill that field with it.');
  if (!select.multiple) return choose(select, [option], refs);
  const others = [...select.selectedOptions].filter((each) => each !== option);
  if (hold !== 'Shift')
    return choose(select, hold === 'Control' && option.selected ? others : [...others, option], refs);
  const ends = [option.index, others[0]?.index ?? option.index];
  return choose(select, [...select.options].slice(Math.min(...ends), Math.max(...ends) + 1), refs);
}

function choose(select: HTMLSelectElement, options: HTMLOptionElement[], refs: Refs): PreparedAction {
  const wanted = [...select.options].filter((option) => options.includes(option));
  const labels = wanted.map(({ label }) => label).join(', ');
  const isHeldBy = (field: Element) => rawValueOf(field, new DomCache()) === labels;
  return {
    element: select,
    move: moveOn(select, 'edit', refs, redact(labels)),
    async perform(context) {
      const mention = context.mention(select);
      requireEnabled(select, context);
      const barred = options.find((option) => matches(option, ':disabled'));
      if (barred) return failed(`The option ${echo(barred.label)} of ${mention} is disabled.`);
      if (isHeldBy(select) && options.every(({ selected }) => selected))
        return done(`${mention} already holds ${echo(labels)}.`);
      // A widget that draws its own list keeps the select out of sight, and follows its changes.
      const spot = isOperable(select) ? aimAt(select, context) : undefined;
      const hasActed = watchForCommand(select);
      await context.play(() => {
        if (spot) context.pointer.moveTo(spot);
        moveFocus(select);
        for (const option of select.options) if (select.multiple) option.selected = false;
        for (const option of options) option.selected = true;
        announceChoice(select);
      });
      return context.provisionally(`Chose ${echo(labels)} in ${mention}.`, () => {
        const held = valueOfField(context.current(select)) ?? '';
        if (isHeldBy(context.current(select))) return done(`Chose ${echo(held)} in ${mention}.`);
        if (hasActed() && (context.current(select) as HTMLSelectElement).value === '')
          return done(`Chose ${echo(labels)} in ${mention}, which the page has emptied again.`);
        return failed(`Chose ${echo(labels)}, but ${mention} holds ${echo(held)}, which differs from what was asked.`);
      });
    },
  };
}

/** A list such as "Add filter" acts at once and is emptied. Gives a function that says whether this may be one. */
function watchForCommand(select: HTMLSelectElement): () => boolean {
  const isAnswer = select.name !== '' && select.form !== null && select.form.querySelectorAll(ENTERED).length > 1;
  if (isAnswer || select.value !== '') return () => false;
  const countShown = () => [...document.querySelectorAll('*')].filter((each) => each.checkVisibility()).length;
  const [shown, errors] = [countShown(), errorMarksIn(document).length];
  return () => countShown() !== shown && errorMarksIn(document).length <= errors;
}
