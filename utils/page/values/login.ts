// Whether a page is there to ask for a login. One that only has a login box beside its content is not.
import { ONLY_SIGN_IN, SIGN_IN } from '../../safety/vocabulary/sign-in';
import { toWords } from '../../safety/vocabulary/words';
import type { DomCache } from '../dom/dom-cache';
import { matches } from '../dom/members';
import { nameOf } from '../dom/names';
import { dialogOf } from '../dom/rows';
import { searchIn } from '../dom/searches';
import { textOf } from '../dom/text';
import { descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';

const PASSWORDS = 'input[type=password]:not([autocomplete~=new-password])';
const USER_NAMES = 'input[autocomplete~=username]';
const BUTTONS = 'a[href], button, [role=button], input[type=submit]';
const BY_ANOTHER_SITE = /^(?:sign|log) ?in (?:with|using|via) /;
/** In characters. A page or a dialog that says no more is about its form. */
const LITTLE_TEXT = 400;

export function asksForLogin(cache: DomCache): boolean {
  const shown = (selector: string) => searchIn(document, selector).filter((element) => isVisible(element, cache));
  const names = [document.title, location.pathname, location.hash, shown('h1')[0]?.textContent ?? ''];
  const isNamed = names.some((name) => SIGN_IN.test(toWords(name.slice(0, LITTLE_TEXT))));
  const [password, another] = shown(PASSWORDS);
  if (!isNamed && (!password || another)) return false;

  const box = (!isNamed && password && dialogOf(password, cache)) || document.documentElement;
  if (!isNamed && textOf(box, LITTLE_TEXT + 1, cache).length > LITTLE_TEXT) return false;
  const controls = [...descendantsOf(box)].filter(
    (part) => matches(part, `input, ${BUTTONS}`) && isVisible(part, cache),
  );
  if (controls.some((control) => signsIn(control, cache))) return true;
  // A form with more fields makes an account.
  const fields = controls.filter((control) => !matches(control, `${BUTTONS}, [type=checkbox]`));
  return fields.length <= 2 && fields.some((field) => matches(field, `${PASSWORDS}, ${USER_NAMES}`));
}

function signsIn(control: Element, cache: DomCache): boolean {
  const words = matches(control, BUTTONS) ? toWords(nameOf(control, cache)) : '';
  return ONLY_SIGN_IN.test(words) || BY_ANOTHER_SITE.test(words);
}
