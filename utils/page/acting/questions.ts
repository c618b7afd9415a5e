// A control that says Delete may do no more than ask whether that is meant.

import { endpointOf } from '../../lib/addresses';
import type { Offer } from '../../protocol/page-probe';
import { isReceipt } from '../../safety/vocabulary/outcomes';
import { nameOf } from '../dom/names';
import { rowOf } from '../dom/rows';
import { textOf } from '../dom/text';
import { hasOpenerGone } from './facts/opener';
import { TO_FILL_IN } from './facts/question';
import { goodNewsShown } from './notices';
import { dialogsInFront } from './open-dialogs';

const ASKS = /[?？]|\bto confirm\b|cannot be undone/i;
const FOLLOWS_UP =
  /\b(also|too|as well|another|next|other|auch|aussi|también|também)\b[^.?]*\?|\b(was|were|has been|have been) \w+ed\b|^\W*deleted\b/i;
const BUTTONS = 'button, a, [role=button], [type=submit], [type=button]';
const TOKEN = /token|[cx]srf|nonce|method/i;
const MOST_ANSWERS = 20;
const LONGEST_QUESTION = 1000;

/** What the page offers to do: in a dialog, or, if it is new, as a whole. */
export function offerOf(isNewPage: boolean, sentFields?: string[]): Offer {
  const holder = isNewPage ? confirmationForm(sentFields) : dialogsInFront()[0];
  const box = isNewPage ? holder?.parentElement : holder;
  if (!holder || !box || goodNewsShown().length > 0) return { buttons: [], isQuestion: false };
  const buttons = [...holder.querySelectorAll(BUTTONS)].slice(0, MOST_ANSWERS).map((button) => nameOf(button));
  const text = textOf(box, LONGEST_QUESTION);
  const [opening = ''] = text.split(/(?<=[.!?])\s/);
  const isFollowUp = FOLLOWS_UP.test(text) || (!ASKS.test(opening) && isReceipt(opening)) || hasOpenerGone();
  return { buttons, isQuestion: ASKS.test(text), isFollowUp };
}

/** The only form that posts back to this address. A list has one in each row, or one with a box to tick for each. */
function confirmationForm(sentFields?: string[]): Element | undefined {
  const postsBack = (form: Element) =>
    endpointOf(URL.parse(form.getAttribute('action') ?? '', location.href)?.href ?? '') === endpointOf(location.href);
  const [form, another] = [...document.querySelectorAll('form[method=post i]')].filter(postsBack);
  if (!form || another || rowOf(form) || form.querySelector(TO_FILL_IN)) return undefined;
  // After a form, it hands back what that named. Otherwise it is about something else.
  const names = [...form.querySelectorAll('input')].map(({ name }) => name).filter((name) => !TOKEN.test(name));
  return !sentFields || names.some((name) => sentFields.includes(name)) ? form : undefined;
}
