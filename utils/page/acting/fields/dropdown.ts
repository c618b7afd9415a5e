// A select that the page draws itself: open it, find the option, click it.

import { Failure } from '../../../lib/failure';
import type { Move } from '../../../protocol/intent';
import type { ActionResult, HeldKey } from '../../../protocol/page-acting';
import { selectBehind } from '../../dom/labels';
import { matches } from '../../dom/members';
import type { Refs } from '../../dom/refs';
import { declaredRoleOf } from '../../dom/roles';
import { valueOfField } from '../../dom/state';
import { textOf, tidy } from '../../dom/text';
import { closest } from '../../dom/tree';
import { type ActionContext, done, failed, type Perform, type PreparedAction } from '../action-context';
import { aimAtWords, clickOn, frameOf, requireEnabled, spotAt } from '../aim';
import { activatedBy, partsOf } from '../facts/controls';
import { activation, moveOn } from '../facts/moves';
import { isTextInput, takesText } from '../input/editing';
import { moveFocus } from '../input/focus';
import { keyTarget } from '../input/keyboard';
import { canScroll, scrollToward } from '../scroll';
import { bare, bestChoice, type Choice, exactChoice, noSuchChoice, splitWanted } from '../values/choices';
import { isExpanded, isOwnList, Popup } from './popup';
import { echo } from './read-back';
import { typeOver } from './typing';

const MOST_SCROLLS = 100;
/** A list that draws more than this draws everything. */
const MOST_DRAWN = 60;
const HIGHLIGHTED = '[class*=highlighted i]:not([class*=selected i])';
const SELECTS =
  '[role=combobox], [role=listbox], [aria-haspopup=listbox], input, [type=button]:has(+ [type=hidden] + ul)';

/** `typeInstead` is for a field that turns out to be read-only just until it is clicked, to keep autofill out. */
export function prepareDropdown(
  control: Element,
  value: string,
  refs: Refs,
  typeInstead: () => Perform | undefined,
): PreparedAction {
  const opens = matches(control, `${SELECTS}, [aria-haspopup], [aria-expanded]`) || !declaredRoleOf(control);
  const isButton = matches(control, 'input:is([type=submit], [type=button], [type=reset], [type=image])');
  if (!opens || isButton)
    throw new Failure(`[${refs.refOf(control)}] is a ${declaredRoleOf(control)}, not a field.`, 'Use click.');
  return {
    element: control,
    move: moveOf(control, value, refs),
    async perform(context) {
      const [mention, before] = [context.mention(control), stateOfChoice(control)];
      const popup = await open(control, context);
      if (popup.choices().length === 0) {
        const type = declaredRoleOf(control) === 'textbox' && typeInstead();
        if (type) return type(context);
        const cause = isTextInput(control)
          ? `${mention} is read-only.`
          : `Clicked ${mention}, but it opened no list of options.`;
        if (!takesText(keyTarget())) return failed(cause);
      }
      const offered = matches(control, SELECTS) ? popup.choices().map(({ label }) => label) : [];
      const picked = await choose(control, value, popup, context);
      const read = () => reportChoice(context.current(control), mention, picked, { state: before, offered });
      return context.provisionally(`Chose ${echo(picked.join(', '))} in ${mention}.`, read);
    },
  };
}

function moveOf(control: Element, value: string, refs: Refs): Move {
  const click = activation(activatedBy(control), refs);
  if (matches(control, SELECTS) && !click.form && !click.href) return moveOn(control, 'edit', refs, value);
  // This may be a menu of commands, so it is rated as both of the clicks that it takes.
  return { ...click, discloses: false, value, target: { ...click.target, name: `${value}: ${click.target.name}` } };
}

/** Gives the labels that it picked. */
async function choose(control: Element, value: string, opened: Popup, context: ActionContext): Promise<string[]> {
  let popup = opened;
  const takesSeveral = popup.choices().some(({ item }) => closest(item, '[aria-multiselectable=true]'));
  const isChosen = (choice: Choice<Element>) => holdsChoice(control, choice);
  const picked: string[] = [];
  const shownBefore = shownIn(control);
  try {
    const isOne = /[,;\n]/.test(value) && !takesSeveral && (await isOneOption(value, control, popup, context));
    const wanted = isOne ? [value] : splitWanted(popup.choices(), value);
    for (const each of wanted) {
      if (picked.length > 0 && !isExpanded(control) && !takesSeveral) popup = await open(control, context);
      const choice = await seek(each, control, popup, context);
      if (!((takesSeveral || wanted.length > 1) && isChosen(choice))) await pick(choice, context);
      picked.push(choice.label);
    }
    // In a list of files, a plain click drops what was chosen before.
    for (const label of takesSeveral && picked.length > 1 ? picked : []) {
      const choice = exactChoice(popup.choices(), label);
      if (choice && !isChosen(choice) && popup.choices().some(isChosen)) await pick(choice, context, 'Control');
    }
    const isExtra = (choice: Choice<Element>) => isChosen(choice) && !picked.includes(choice.label);
    for (const extra of takesSeveral ? popup.choices().filter(isExtra) : []) await pick(extra, context, 'Control');
    // Some lists hand their choices over only at their own OK, and drop them if they are closed.
    const shown = shownIn(control);
    const hasTaken = shown !== shownBefore && picked.every((label) => bare(shown).includes(bare(label)));
    const ok = takesSeveral && !hasTaken && popup.okButton();
    if (ok) await clickOn(ok, context);
  } finally {
    if (!isOwnList(control)) await popup.close(context);
  }
  return picked;
}

/** Some lists call the option that is highlighted selected. The list that they stand for knows better. */
function holdsChoice(control: Element, { item, label }: Choice<Element>): boolean {
  const select = selectBehind(control);
  const options = select instanceof HTMLSelectElement ? [...select.options] : [];
  return (
    options.find((option) => tidy(option.label) === label)?.selected ??
    (item.ariaSelected === 'true' && !(select && matches(item, HIGHLIGHTED)))
  );
}

/** As "Smith, John" is. A list for tags offers whatever is typed, and so the first part alone too. */
async function isOneOption(value: string, control: Element, popup: Popup, context: ActionContext): Promise<boolean> {
  const offered = (text: string) => seek(text, control, popup, context).catch(() => undefined);
  const [first = ''] = splitWanted([], value);
  const echoes = matches(selectBehind(control), '[multiple]') && (await offered(first))?.label === first;
  return !echoes && (await offered(value)) !== undefined;
}

async function open(control: Element, context: ActionContext): Promise<Popup> {
  let popup = new Popup(control);
  if (isExpanded(control) || isOwnList(control)) return popup;
  // The first click closes a list that was open without saying so.
  for (let clicks = 0; clicks < 2; clicks++) {
    await clickOn(control, context);
    if (clicks > 0 || isExpanded(control) || !popup.hasShrunk() || popup.choices().length > 0) break;
    popup = new Popup(control);
  }
  return popup;
}

/** Looks among the options in view, then by the list's search field, then by scrolling a list that draws only a part. */
async function seek(wanted: string, control: Element, popup: Popup, context: ActionContext): Promise<Choice<Element>> {
  // What was approved for a possible menu is the name as given.
  const match = matches(control, SELECTS) ? bestChoice : exactChoice;
  const offered = popup.choices();
  const inView = exactChoice(offered, wanted);
  if (inView) return inView;
  const search = takesText(keyTarget())
    ? keyTarget()
    : popup.parts().find((part) => isTextInput(part) && takesText(part));
  if (search) {
    context.send(() => moveFocus(search));
    await typeOver(search, wanted, context);
    // "No results for …" may quote what was sought.
    const found = match(
      popup.choices().filter(({ label }) => !label.includes(`"${wanted}"`)),
      wanted,
    );
    if (found) return found;
    await typeOver(search, '', context);
    throw noSuchChoice(offered, wanted);
  }
  const seen = await scrollThrough(popup, context, (choices) => exactChoice(choices, wanted));
  const label = match(seen, wanted)?.label;
  if (label === undefined) throw noSuchChoice(seen, wanted);
  await scrollThrough(popup, context, (choices) => exactChoice(choices, label));
  return exactChoice(popup.choices(), label) ?? Promise.reject(noSuchChoice(seen, wanted));
}

/** Scrolls from the top until `isThere` holds. Returns every option that passed by. */
async function scrollThrough(popup: Popup, context: ActionContext, isThere: (choices: Choice<Element>[]) => unknown) {
  const seen = new Map<string, Choice<Element>>();
  for (let scrolls = 0, stalled = false; ; scrolls++) {
    const choices = popup.choices();
    for (const choice of choices) seen.set(choice.label, choice);
    const first = choices[0]?.item;
    const list = first && closest(first, (box) => canScroll(box, 'down', /auto|scroll|hidden/));
    if (isThere(choices) || !list || stalled || choices.length > MOST_DRAWN || scrolls === MOST_SCROLLS)
      return [...seen.values()];
    const { scrollTop } = list;
    await context.play(() => scrollToward(list, scrolls === 0 ? 'top' : 'down'));
    stalled = scrolls > 0 && list.scrollTop === scrollTop;
  }
}

export async function pick({ item }: Choice<Element>, context: ActionContext, hold?: HeldKey): Promise<void> {
  requireEnabled(item, context);
  const spot = aimAtWords(item, context);
  // A list takes the option that it has highlighted, which it does once the pointer has rested there.
  await context.play(() => context.pointer.moveTo(spot));
  await context.play(() =>
    context.pointer.holding(hold, () => context.pointer.click(spot.element.isConnected ? spot : spotAt(spot))),
  );
}

export function reportChoice(
  control: Element,
  mention: string,
  labels: string[],
  before?: { state: string; offered: string[] },
): ActionResult {
  const [shown, chosen] = [shownIn(control), echo(labels.join(', '))];
  // "Inactive" has the letters of "Active" too.
  const isAnother = before?.offered.includes(shown) && !labels.includes(shown);
  if (!control.isConnected || (!isAnother && labels.every((label) => bare(shown).includes(bare(label)))))
    return done(`Chose ${chosen} in ${mention}.`);
  const report = `Clicked ${chosen} in ${mention}, which shows ${echo(shown)}.`;
  const isAbridged = shown !== '' && labels.some((label) => bare(label).includes(bare(shown)));
  const hasKeptOnlySome = labels.length > 1 && shown !== '' && isOwnList(control);
  return isAnother ||
    hasKeptOnlySome ||
    (stateOfChoice(control) === before?.state && matches(control, SELECTS) && !isAbridged)
    ? failed(`${report} The choice did not take.`)
    : done(report);
}

/** A widget that keeps its caption still has to put the choice where a form will find it. */
function stateOfChoice(control: Element): string {
  const hidden = control.parentElement?.querySelectorAll<HTMLInputElement>(':scope > input[type=hidden]') ?? [];
  return [shownIn(control), ...[...hidden].map(({ value }) => value)].join();
}

/** A widget shows its value in its field, or beside it. */
function shownIn(control: Element): string {
  if (isOwnList(control)) {
    return [...control.querySelectorAll('[aria-selected=true]')].map((option) => textOf(option)).join(', ');
  }
  if (control.querySelector('select[hidden]')) return valueOfField(control) ?? '';
  if (!matches(control, 'input'))
    return (
      textOf(control) ||
      partsOf(control)
        .map((part) => valueOfField(part))
        .join('')
    );
  return valueOfField(control) || textOf(frameOf(control));
}
