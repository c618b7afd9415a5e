// Makes the routine that takes a run's saved forms back.
import { parseArguments, toolOf } from '../../agent/tool';
import { movesOf } from '../../journal/call-records';
import { type Edit, editsOf, type FormStep, fieldsOf, type SavedForm } from '../../journal/undo';
import { isPlainButton, onlyShows } from '../../journal/whole-forms';
import type { Move } from '../../protocol/intent';
import { type Place, ROUTINE_VERSION, type Routine, type RoutineStep } from '../../protocol/routines';
import { wholeWords } from '../../routines/binding';
import { placeOf } from '../../routines/places';
import { escapeText, mapTexts } from '../../routines/steps';
import { TOOLS } from '../../tools';

/** A shorter value may be in a row by chance, and so is only left out of its description. */
const SHORTEST_ECHO = 3;

export interface Undo {
  routine: Routine;
  /** As `routine_started` has it. */
  undoes: Record<string, string[]>;
}

/** A step, with the edits that it takes back. */
type Reversal = { step: RoutineStep; edits?: Edit[] };

/** The latest form comes first, so that a field which was saved twice goes back through both values. */
export function undoOf(forms: SavedForm[]): Undo | undefined {
  const [latest, ...earlier] = forms.toReversed();
  if (!latest) return undefined;
  const reversals = [
    ...reverse(latest, forms),
    ...earlier.flatMap((form): Reversal[] => [
      { step: { type: 'navigate', to: escapeText(form.url) } },
      ...reverse(form, forms),
    ]),
  ];
  const expected = reversals.flatMap(({ edits }, index) => (edits ? [[index + 1, edits.map(({ to }) => to)]] : []));
  const steps = reversals.map(({ step }) => step);
  return {
    routine: { version: ROUTINE_VERSION, name: 'undo', url: escapeText(latest.url), inputs: [], steps },
    undoes: Object.fromEntries(expected),
  };
}

/** The same way through the form, with the old values. Neighbouring fields share a step, so all are checked first. */
function reverse(form: SavedForm, all: SavedForm[]): Reversal[] {
  const own = fieldsOf(form);
  // What was saved since the form was opened. Its steps were recorded with any earlier edit on show.
  const sharesOpening = ({ steps }: SavedForm) =>
    steps.some(({ record }) => form.steps.some((step) => step.record === record));
  const edits = all
    .slice(0, all.indexOf(form) + 1)
    .filter(sharesOpening)
    .flatMap(editsOf);
  const editsIn = (step: FormStep) =>
    own.filter(({ target }) => step.edits.some((edit) => edit.target.ref === target.ref));
  const firstEdit = form.steps.findIndex((step) => step.edits.length > 0);
  const choosesRecord = all.some((other) => showsOtherRecord(form, other));

  /** A button may do more than bring up what is used next. Where it may, this says what it is pressed for. */
  function goalOf(index: number): Place | undefined {
    const [step, ...later] = form.steps.slice(index);
    const [nextEdit] = later.flatMap(editsIn);
    if (!step || (nextEdit ? !isPlainButton(step.record) : onlyShows(step.record))) return undefined;
    const field = nextEdit && fieldFor(nextEdit, edits).target;
    if (index < firstEdit) return choosesRecord ? undefined : field;
    const name = movesOf(step.record)[0]?.target.name;
    const isOther = ({ gesture, target }: Move) => gesture !== 'key' && target.name !== name;
    const next = later.find((each) => each.edits.length > 0 || movesOf(each.record).some(isOther));
    const control = next?.edits.length === 0 ? movesOf(next.record).find(isOther) : undefined;
    return control ? asItIsNow(placeOf(control.target), edits) : field;
  }

  const reversals: Reversal[] = [];
  let group: Edit[] = [];
  for (const [index, step] of form.steps.entries()) {
    if (step.edits.length === 0) {
      reversals.push(...repeat(step, goalOf(index), edits).map((each) => ({ step: each })));
      continue;
    }
    // A choice goes back last, since it may hide or disable the fields that it brought up.
    group = [...new Set([...group, ...editsIn(step)])].toSorted(
      (one, other) => Number(mayHide(one)) - Number(mayHide(other)),
    );
    if (!step.submits && form.steps[index + 1]?.edits.length) continue;
    const fields = group.map((edit) => fieldFor(edit, edits));
    if (fields.length > 0) reversals.push({ step: { type: 'fill', fields, submit: step.submits }, edits: group });
    group = [];
  }
  return reversals;
}

/** The same field of one page was reached by other clicks, which therefore choose what it shows. */
function showsOtherRecord(form: SavedForm, other: SavedForm): boolean {
  const openingOf = ({ steps }: SavedForm) =>
    steps
      .slice(
        0,
        steps.findIndex(({ edits }) => edits.length > 0),
      )
      .flatMap(({ record }) => movesOf(record).map(({ target }) => target.name))
      .join();
  if (form.url !== other.url || openingOf(form) === openingOf(other)) return false;
  const names = fieldsOf(other).map(({ target }) => target.name);
  return fieldsOf(form).some(({ target }) => names.includes(target.name));
}

const mayHide = ({ target, to }: Edit): boolean => target.role === 'radio' || to === 'true';

function fieldFor({ target, from }: Edit, edits: Edit[]): { target: Place; value: string } {
  const isRadio = target.role === 'radio';
  // The words around one radio button need not be those around the next.
  const place = isRadio ? { role: target.role, name: from, near: target.heading } : placeOf(target);
  return { target: asItIsNow(place, edits), value: isRadio ? 'true' : escapeText(from) };
}

/** With a `goal`, only if that is not there without it. */
function repeat({ record }: FormStep, goal: Place | undefined, edits: Edit[]): RoutineStep[] {
  const tool = toolOf(record.call, TOOLS);
  const steps = asItIsNow(tool?.routineSteps?.(parseArguments(tool, record.call.arguments), record) ?? [], edits);
  if (!goal || steps.length === 0) return steps;
  return [{ type: 'if', condition: { target: goal, not: true }, steps }];
}

/** The row that a record is opened from shows its new values by now. */
function asItIsNow<Part>(part: Part, edits: Edit[]): Part {
  const shown = edits.filter(({ target, from }) => target.role === 'textbox' && from !== '');
  const renewed = (text: string) =>
    shown.reduce((now, { from, to }) => {
      const echo = new RegExp(wholeWords([from]), 'u');
      return now.replace(echo, () => (from.length < SHORTEST_ECHO ? '' : to));
    }, text);
  return mapTexts(part, (text, key) => escapeText(key === 'within' || key === 'near' ? renewed(text) : text));
}
