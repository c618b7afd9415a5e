// A control that says Delete may do no more than ask whether that is meant.

import { endpointOf } from '../../lib/addresses';
import type { Offer } from '../../protocol/page-probe';
import { says } from '../../safety/vocabulary';
import { EVERYTHING } from '../../safety/vocabulary/everything';
import { isReceipt } from '../../safety/vocabulary/outcomes';
import { toWords } from '../../safety/vocabulary/words';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { dialogOf, rowOf } from '../dom/rows';
import { textOf } from '../dom/text';
import { ancestorsOf } from '../dom/tree';
import { factsOfForm } from './facts/forms';
import { hasOpenerGone } from './facts/opener';
import { TO_FILL_IN } from './facts/question';
import { goodNewsShown, type Notice } from './notices';
import { dialogsInFront } from './open-dialogs';

const ASKS = /[?？]|\bto confirm\b|cannot be (undone|reversed)/i;
const REVIEWS = /\bconfirm\b(?! (your|his|her|their) (e-?mail|address|account))|\bplease review\b/i;
const FOLLOWS_UP =
  /\b(also|too|as well|another|next|other|auch|aussi|también|também)\b[^.?]*\?|\b(was|were|has been|have been) \w+ed\b|^\W*deleted\b/i;
const BUTTONS = 'button, a, [role=button], [type=submit], [type=button]';
const CHOICES =
  'select, textarea, [type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch], [role=combobox]';
const CLASH = /\b(anyway|over ?writ|replac|conflict|duplicate|already|else\b|los[et]\b)/;
const COUNTS = /\d+(?: \d{3})*(?= (?:\p{L}+ )?(?:\p{L}+s|people)\b)/gu;
const TOKEN = /token|[cx]srf|nonce|method/i;
const MOST_ASSENTS = 2;
const MOST_ANSWERS = 20;
const QUESTION_LEVELS = 6;
const LONGEST_QUESTION = 1000;

const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true });
const shownButtons = (root: ParentNode) => [...root.querySelectorAll(BUTTONS)].filter(isShown);

/** Tells what an approved step has brought up from what was there before it. */
export class Questions {
  private pressed?: Element;
  private standing = new Set<Element>();
  private earlierNews = new Map<Element, string>();

  constructor(private readonly refs: Refs) {}

  /** Call it before an approved step. */
  begin(pressed: Element): void {
    this.pressed = pressed;
    this.standing = new Set(shownButtons(document));
    this.earlierNews = new Map(goodNewsShown());
  }

  /** What the page offers to do: in a dialog, in a question that has appeared, or, if it is new, as a whole. */
  offer(isNewPage: boolean, sentFields?: string[]): Offer {
    const dialog = isNewPage ? undefined : this.dialog();
    const holder = isNewPage ? confirmationForm(sentFields) : (dialog ?? this.newQuestion());
    const box = isNewPage ? holder?.parentElement : holder;
    const isNews = ([notice, text]: Notice) => this.earlierNews.get(notice) !== text;
    if (!holder || !box || goodNewsShown().some(isNews)) return { buttons: [], isQuestion: false };
    const buttons = shownButtons(holder)
      .slice(0, MOST_ANSWERS)
      .map((button) => ({
        name: nameOf(button),
        ...((isNewPage || (this.pressed && this.hasAppeared(button))) && { ref: this.refs.refOf(button) }),
      }));
    const text = textOf(box, LONGEST_QUESTION);
    const [opening = ''] = text.split(/(?<=[.!?])\s/);
    const isFollowUp =
      FOLLOWS_UP.test(text) || (!ASKS.test(opening) && isReceipt(opening)) || (dialog !== undefined && hasOpenerGone());
    const words = toWords(text);
    const hasNews = holder.querySelector(CHOICES) !== null || EVERYTHING.test(words) || CLASH.test(words);
    const asked = toWords(text.match(/[^.!。?？]*[?？]/g)?.join(' ') ?? '');
    const counts = (words.match(COUNTS) ?? []).map((count) => Number(count.replaceAll(' ', '').slice(0, 15)));
    const form = isNewPage && holder instanceof HTMLFormElement ? factsOfForm(holder, undefined) : undefined;
    const isQuestion =
      ASKS.test(text) || (isNewPage && (REVIEWS.test(text) || says.warning.within(toWords(document.title))));
    return { buttons, isQuestion, isFollowUp, hasNews, counts, asked, form };
  }

  private readonly hasAppeared = (button: Element): boolean => isShown(button) && !this.standing.has(button);

  /** After a control in a dialog, the one in front may be that again, or the one that it was opened from. */
  private dialog(): Element | undefined {
    const wasInDialog = this.pressed && (!this.pressed.isConnected || dialogOf(this.pressed));
    const newest = this.pressed && shownButtons(document).findLast(this.hasAppeared);
    return dialogsInFront(newest ?? null).find(
      (dialog) => !wasInDialog || shownButtons(dialog).every(this.hasAppeared),
    );
  }

  /** A few words that ask, with a way on and a way back: in a bubble at the pressed control, or in its place. */
  private newQuestion(): Element | undefined {
    if (!this.pressed) return undefined;
    const backsOut = (button: Element) => this.hasAppeared(button) && says.dismiss.equals(toWords(nameOf(button)));
    const cancel = shownButtons(document).find(backsOut);
    const isQuestion = (box: Element) => {
      const buttons = shownButtons(box);
      return buttons.length === 2 && buttons.every(this.hasAppeared) && ASKS.test(textOf(box));
    };
    return cancel && ancestorsOf(cancel).take(QUESTION_LEVELS).find(isQuestion);
  }
}

/** The only form that posts back to this address. A list has one in each row, or one with a box to tick for each. */
function confirmationForm(sentFields?: string[]): Element | undefined {
  const postsBack = (form: Element) =>
    endpointOf(URL.parse(form.getAttribute('action') ?? '', location.href)?.href ?? '') === endpointOf(location.href);
  const [form, another] = [...document.querySelectorAll('form[method=post i]')].filter(postsBack);
  if (!form || another || rowOf(form)) return undefined;
  // A page that a link has opened may want "Yes, I am sure" ticked.
  const isAssent = (field: Element) => !sentFields && matches(field, '[type=checkbox]:not(table *, li *)');
  const fields = [...form.querySelectorAll(TO_FILL_IN)];
  if (fields.length > MOST_ASSENTS || !fields.every(isAssent)) return undefined;
  // After a form, it hands back what that named. Otherwise it is about something else.
  const names = [...form.querySelectorAll('input')].map(({ name }) => name).filter((name) => !TOKEN.test(name));
  return !sentFields || names.some((name) => sentFields.includes(name)) ? form : undefined;
}
