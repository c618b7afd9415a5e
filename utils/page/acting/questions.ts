// A control that says Delete may do no more than ask whether that is meant.

import { endpointOf } from '../../lib/addresses';
import { dialogOf, rowOf } from '../dom/rows';
import { textOf } from '../dom/text';
import { elementAt } from '../dom/tree';
import { keyTarget } from './input/keyboard';
import { goodNewsShown } from './notices';

const ASKS = /[?？]|\bto confirm\b|cannot be undone/i;
const LONGEST_QUESTION = 1000;

export function asksToConfirm(isNewPage: boolean): boolean {
  const box = isNewPage ? confirmationForm()?.parentElement : dialogInFront();
  return Boolean(box && ASKS.test(textOf(box, LONGEST_QUESTION))) && goodNewsShown().length === 0;
}

function dialogInFront(): Element | undefined {
  const suspects = [keyTarget(), elementAt(innerWidth / 2, innerHeight / 2)];
  return suspects.map((each) => each && dialogOf(each)).find(Boolean) ?? undefined;
}

/** The only form that posts back to this address. A list has one in each row, or one with a box to tick for each. */
function confirmationForm(): Element | undefined {
  const postsBack = (form: Element) =>
    endpointOf(URL.parse(form.getAttribute('action') ?? '', location.href)?.href ?? '') === endpointOf(location.href);
  const [form, another] = [...document.querySelectorAll('form[method=post i]')].filter(postsBack);
  return form && !another && !rowOf(form) && !form.querySelector('[type=checkbox], [type=text], textarea')
    ? form
    : undefined;
}
