import { Failure } from '../../lib/failure';
import { shorten } from '../../lib/text';
import { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import { redact, secretKindOfField } from '../dom/secrets';
import { focusedElement } from '../dom/tree';
import type { ActionContext } from './action-context';
import { fieldsIn, formOf, formSubmittedBy, sentBy } from './facts/forms';
import { hrefOf } from './facts/moves';
import { pricesNear } from './facts/prices';
import { isAsTyped } from './values/as-typed';
import { parseNumber } from './values/numbers';

/** Where a page notes, as a field is left or a button is pressed, how to draw itself again. */
const VIEW_STATE = '[type=hidden]:is([name*=scroll i], [name*=caret i], [name*=lastfocus i])';

/** Returns a check that throws if the control has since come to do something else. */
export function guardEffect(control: Element, context: ActionContext): () => void {
  // Leaving a field often tidies its text.
  const leaving = focusedElement();
  const effect = () => {
    const [cache, form] = [new DomCache(), formSubmittedBy(control)];
    const fields =
      form &&
      fieldsIn(form).map((field) => field !== leaving && !matches(field, VIEW_STATE) && sentBy(field, cache)?.value);
    const address = form && (control.getAttribute('formaction') ?? form.getAttribute('action'));
    return JSON.stringify([hrefOf(control), address, fields, pricesNear(control, cache)]);
  };
  const [name, before] = [nameOf(control), effect()];
  const wasDropped = watchForDrop(leaving, formSubmittedBy(control));
  const isOtherAmount = watchAmount(leaving, formSubmittedBy(control));
  return () => {
    if (!control.checkVisibility()) return;
    if (leaving && wasDropped())
      throw new Failure(
        `Stopped short: the page emptied ${context.mention(leaving)} as it was left, so the form was not sent.`,
        'Fill it in another format, or choose one of its options.',
      );
    // A tooltip may take the title away, and with it the name.
    const isRenamed = ![name, ''].includes(nameOf(control)) && !control.hasAttribute('aria-expanded');
    if (!isRenamed && !isOtherAmount() && effect() === before) return;
    throw new Failure(
      `Stopped short: as it was approached, the control or what it would send changed. It is now ${context.describe(control)}.`,
      'Try again if that is still right.',
    );
  };
}

/** A date picker or a combobox discards what it does not understand. A field for tags moves its text into one. */
function watchForDrop(field: Element | null, form: HTMLFormElement | undefined): () => boolean {
  if (!form || !(field instanceof HTMLInputElement) || formOf(field) !== form || !field.value.trim())
    return () => false;
  const text = field.value.trim();
  // An input mask shows its blanks only while it has the focus.
  if (text.includes('__')) return () => false;
  const isKept = () => form.textContent.includes(text) || fieldsIn(form).some((each) => valueIn(each).includes(text));
  return () => field.isConnected && field.value === '' && !isKept();
}

/** A field that drops the point of 12.50 has not tidied it. */
function watchAmount(field: Element | null, form: HTMLFormElement | undefined): () => boolean {
  if (!form || !field || formOf(field) !== form || parseNumber(valueIn(field)) === undefined) return () => false;
  const text = valueIn(field);
  // A whole number may only gain its groups.
  if (/^\d+$/.test(text)) return () => /[.,]\d\d?$/.test(valueIn(field)) && !isAsTyped(valueIn(field), text);
  return () => parseNumber(valueIn(field)) !== undefined && !isAsTyped(valueIn(field), text);
}

const valueIn = (field: Element): string => (field as Partial<HTMLInputElement>).value ?? '';

/** Returns a function that says why the browser would not send the control's form, if it would not. */
export function watchForRefusal(
  control: Element,
  context: ActionContext,
  form = formSubmittedBy(control),
): () => string {
  const invalid: HTMLInputElement[] = [];
  const note = (event: Event) => invalid.push(event.target as HTMLInputElement);
  const scope = form ?? document;
  scope.addEventListener('invalid', note, true);
  return () => {
    scope.removeEventListener('invalid', note, true);
    // A script may send a form for a button outside it. It has told the user only if the field got the focus.
    if (!form && !invalid.some((field) => field !== control && field === focusedElement())) return '';
    const reasons = [...new Set(invalid)].slice(0, 5).map((field) => `${context.mention(field)}: ${reasonOf(field)}`);
    return reasons.length > 0 ? `the form was not sent.\n${reasons.join('\n')}` : '';
  };
}

/** The browser's message may quote the value. */
export function reasonOf(field: HTMLInputElement | HTMLTextAreaElement): string {
  if (field.value && secretKindOfField(field)) return 'Its value is not accepted.';
  return shorten(redact(field.validationMessage), 200);
}
