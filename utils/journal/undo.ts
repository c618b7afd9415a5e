// Which of a run's changes can be taken back, by opening their form again and saving the values that it had.
import type { Harm } from '../protocol/cards';
import type { Change, Move, Target } from '../protocol/intent';
import { type CallRecord, movesOf } from './call-records';
import { changeOf, rowOf } from './changes';
import { changeMadeBy, detailsOf, finalStatusOf, writesOf } from './outcomes';
import { accountsFor, isPlainButton, leadsOn, onlyShows } from './whole-forms';

/** No earlier value of a field takes these back. */
const LASTING = ['delete', 'pay', 'send', 'publish', 'upload'] as const satisfies Harm[];
export type LastingHarm = (typeof LASTING)[number];

/** Using one of these sets a value, and the page does not say which it replaced. */
const CHOICE_ROLES = ['option', 'menuitemradio', 'slider'];
const KEYS_THAT_EDIT_NOTHING = ['Enter', 'Tab', 'Escape'];
/** The undo's routine is stored as one event. */
const MOST_FORMS = 200;

/** `from` and `to` are as `Move.previous` gives them. */
export interface Edit {
  target: Target;
  from: string;
  to: string;
}

export interface FormStep {
  record: CallRecord;
  /** None for a step that leads to the fields, or that saves them. */
  edits: Edit[];
  /** After its edits, it sent their form. */
  submits: boolean;
}

/** What was done on one page, up to and with the step that saved it. */
export interface SavedForm {
  url: string;
  steps: FormStep[];
}

/** The calls of a run that nothing takes back, by what their card warned of, or the card whose count covered them. */
export function lastingHarmsIn(run: CallRecord[]): Map<CallRecord, LastingHarm> {
  const cards = new Map(run.flatMap((record) => record.cards.map(({ raised }) => [raised.id, raised.card] as const)));
  const harms = new Map<CallRecord, LastingHarm>();
  for (const record of run) {
    const ids = [
      ...record.cards.map(({ raised }) => raised.id),
      ...record.decisions.flatMap(({ counted }) => counted ?? []),
    ];
    const concerns = ids.map((id) => cards.get(id)).flatMap((card) => (card?.kind === 'approval' ? card.concerns : []));
    const harm = LASTING.find((each) => concerns.includes(each));
    if (harm) harms.set(record, harm);
  }
  return harms;
}

/** The forms of one run that can be put back whole, in the order in which they were saved. */
export function savedFormsOf(run: CallRecord[]): SavedForm[] {
  const forms = new FormsSoFar();
  const harms = lastingHarmsIn(run);
  for (const record of run) {
    if (record.dispatches.length > 0 && movesOf(record).length > 0) forms.add(record, harms.get(record));
    const { navigated, sameDocument } = record.result ?? {};
    if (!navigated || (sameDocument && forms.hasUnsavedEdits)) continue;
    // A preview, or a form that was refused, comes back holding values that were never stored.
    forms.leavePage({ carriesEdits: forms.hasUnsavedEdits && writesOf(record).length > 0, sameDocument });
  }
  forms.leavePage();
  return forms.saved.filter((form) => editsOf(form).length > 0).slice(-MOST_FORMS);
}

/** A button that needed no approval for its request, such as Preview, stores nothing. A field may save itself unasked. */
function isSave(record: CallRecord): boolean {
  const wasAccepted = changeMadeBy(record) === 'made' && writesOf(record).some(({ outcome }) => outcome === 'accepted');
  return wasAccepted && (movesOf(record).every(isEdit) || record.decisions.some(({ risk }) => risk === 'destructive'));
}

const hasEdits = ({ edits }: FormStep): boolean => edits.length > 0;

const NO_OPENING = { steps: [] as FormStep[], isToDialog: false };

class FormsSoFar {
  readonly saved: SavedForm[] = [];
  private steps: FormStep[] = [];
  /** How many of them the application has stored. A page that saves as it is edited needs no button. */
  private stored = 0;
  /** Something was done to the form that cannot be put back, so what follows cannot be either. */
  private isSpoiled = false;
  /** The steps that led to the last form on this page. They lead to the next too, unless it has its own or is elsewhere. */
  private opening = NO_OPENING;
  /** Every edit in this document, since a save lists a search and the fields of earlier saves too. */
  private edited: Move[] = [];

  get hasUnsavedEdits(): boolean {
    return this.steps.slice(this.stored).some(hasEdits);
  }

  add(record: CallRecord, harm: LastingHarm | undefined): void {
    const wasStored = isSave(record);
    this.edited.push(...movesOf(record).filter(isEdit));
    // A click that failed, such as a save that was refused, leaves the form as it was.
    if (finalStatusOf(record) === 'failed' && !wasStored && !movesOf(record).some(isEdit)) return;
    const step = harm ? undefined : formStepOf(record, wasStored);
    if (step && !this.isSpoiled) this.noteOtherRecord(step, wasStored);
    if (step && !this.isSpoiled) this.take(step, wasStored);
    else this.isSpoiled = true;
    if (wasStored && (!step || step.submits || !hasEdits(step))) this.closeForm();
  }

  leavePage({ carriesEdits = false, sameDocument = false } = {}): void {
    this.closeForm();
    if (!sameDocument) this.edited = [];
    this.isSpoiled = carriesEdits;
    this.opening = NO_OPENING;
  }

  /** A pane may show one record after another in the same fields. */
  private noteOtherRecord(step: FormStep, wasStored: boolean): void {
    const earlier = this.steps.flatMap(({ edits }) => edits);
    const hasOtherValue = ({ target, from }: Edit) =>
      (earlier.findLast((edit) => edit.target.ref === target.ref)?.to ?? from) !== from;
    const isOtherRecord = step.edits.some(hasOtherValue);
    const mayOpenOther = !hasEdits(step) && !wasStored && !onlyShows(step.record);
    if (this.hasUnsavedEdits) this.isSpoiled = isOtherRecord;
    else if (isOtherRecord || (mayOpenOther && earlier.length > 0)) {
      const since = this.steps.slice(this.stored);
      this.closeForm();
      this.steps = since;
    }
  }

  /** From its first edit to its save. */
  private isWhole(steps: FormStep[]): boolean {
    const records = steps.map(({ record }) => record);
    const lastEdit = steps.findLastIndex(hasEdits);
    // A plain button before an edit is pressed again only if that is the way to the field.
    const isHarmless = ({ record }: FormStep, index: number) =>
      onlyShows(record) || leadsOn(record, records.slice(index + 1)) || (index < lastEdit && isPlainButton(record));
    return (
      steps.slice(0, -1).every((step, index) => hasEdits(step) || isHarmless(step, index)) &&
      records.flatMap(movesOf).every(({ changes = [] }) => accountsFor(this.edited, changes))
    );
  }

  private take(step: FormStep, wasStored: boolean): void {
    const isOfForm = hasEdits(step) || this.hasUnsavedEdits || movesOf(step.record).some(({ form }) => form);
    this.steps.push(step);
    if (wasStored && isOfForm) this.stored = this.steps.length;
  }

  private closeForm(): void {
    const stored = this.steps.slice(0, this.stored);
    const firstEdit = stored.findIndex(hasEdits);
    const isInDialog = stored[firstEdit]?.edits[0]?.target.dialog !== undefined;
    if (firstEdit > 0 || (firstEdit === 0 && isInDialog !== this.opening.isToDialog)) {
      this.opening = { steps: stored.slice(0, firstEdit), isToDialog: isInDialog };
    }
    const steps = firstEdit < 0 ? [] : [...this.opening.steps, ...stored.slice(firstEdit)];
    const url = steps[0] && movesOf(steps[0].record)[0]?.url;
    if (url && this.isWhole(stored.slice(firstEdit))) this.saved.push({ url, steps });
    [this.steps, this.stored, this.isSpoiled] = [[], 0, false];
  }
}

/** Undefined if the step did something whose reverse is not known. */
function formStepOf(record: CallRecord, saves: boolean): FormStep | undefined {
  const moves = movesOf(record);
  const isMasked = record.decisions.some(({ masked }) => masked);
  if (isMasked || finalStatusOf(record) !== 'ok') return undefined;
  // A search is part of the way to a record, and no change to it.
  if (moves.every(({ target }) => target.role === 'searchbox')) return { record, edits: [], submits: false };
  const others = moves.filter((move) => !isEdit(move));
  if (!others.every((move) => changesNoValue(move, saves))) return undefined;
  const edits: Edit[] = [];
  for (const move of moves.filter(isEdit)) {
    // A field that was inspected again in the course of the step has a second move.
    if (edits.some(({ target }) => target.ref === move.target.ref)) continue;
    const to = valueAfter(move, record);
    if (move.previous === undefined || to === undefined) return undefined;
    edits.push({ target: move.target, from: move.previous, to });
  }
  return { record, edits, submits: edits.length > 0 && others.length > 0 };
}

const isEdit = ({ gesture, before }: Move): boolean => gesture === 'edit' || before !== undefined;

function changesNoValue({ gesture, target, value = '' }: Move, saves: boolean): boolean {
  if (CHOICE_ROLES.includes(target.role)) return false;
  return gesture === 'key' ? saves || KEYS_THAT_EDIT_NOTHING.includes(value) : ['activate', 'point'].includes(gesture);
}

function valueAfter(move: Move, { result }: CallRecord): string | undefined {
  const { target, before } = move;
  if (target.role === 'radio') return target.name;
  if (typeof before === 'boolean') return String(changeOf(move)?.to ?? before);
  const action = detailsOf(result?.details, 'action').findLast(
    (each) => each.target.ref === target.ref && ['fill', 'type'].includes(each.action),
  );
  // The page may have reworded what was filled in. What it reads back is cut short, if it is long.
  if (action?.value !== undefined && !action.value.endsWith('…')) return action.value;
  // Typing adds to what is there, at a place that is not known.
  return action?.action === 'fill' || before === '' ? move.value : undefined;
}

/** Each field once, from its first value to its last. */
export function fieldsOf({ steps }: SavedForm): Edit[] {
  const byField = new Map<string, Edit>();
  for (const edit of steps.flatMap(({ edits }) => edits)) {
    const first = byField.get(edit.target.ref) ?? edit;
    byField.set(edit.target.ref, { ...first, to: edit.to });
  }
  return [...byField.values()];
}

export const editsOf = (form: SavedForm): Edit[] => fieldsOf(form).filter(({ from, to }) => from !== to);

/** What an undo of the form would change. A field in no row is known by the row that its form was opened from. */
export function reversalsOf(form: SavedForm): Change[] {
  const opening = form.steps.slice(0, form.steps.findIndex(hasEdits)).flatMap(({ record }) => movesOf(record));
  const opener = opening.findLast(({ target }) => target.inRow && target.role !== 'tab')?.target;
  return editsOf(form).map(({ target, from, to }) => {
    const { role, name, heading = '' } = target;
    const stateOf = (value: string) => (['checkbox', 'switch'].includes(role) ? value === 'true' : value);
    const row = rowOf(target) ?? (opener && rowOf({ ...opener, name }));
    return { label: role === 'radio' ? heading : name, row, from: stateOf(to), to: stateOf(from) };
  });
}
