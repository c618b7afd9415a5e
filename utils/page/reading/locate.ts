// Finds controls by what they are, for a step that was recorded on an earlier visit.

import { fold } from '../../lib/search';
import { ANY_CONTROL, ANY_FIELD } from '../../protocol/any-role';
import type { DomCache } from '../dom/dom-cache';
import { labelsOf, strayLabelOf } from '../dom/labels';
import { matches } from '../dom/members';
import { LONGEST_LABEL, nameOf, soundNameOf } from '../dom/names';
import { roleOf } from '../dom/roles';
import { rawValueOf } from '../dom/state';
import { contains, descendantsOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { type Line, marksIn } from './lines';
import { walkWhole } from './snapshot';

const MOST_LOCATED = 1001;
/** A dialog's menus are often mounted outside it. */
const POPUP_ROLE = /^(?:option|menuitem)/;

/** While a modal dialog is open, only what is in it. Any name matches if none is given. */
export function locate(
  role: string,
  name: string | undefined,
  cache: DomCache,
): { elements: Element[]; lines: Line[] } {
  const page = walkWhole(document.documentElement, cache).allLines;
  const modal = POPUP_ROLE.test(role)
    ? undefined
    : marksIn(page).find(({ element, kind }) => kind === 'dialog' && isModal(element));
  const root = modal?.element ?? document.documentElement;
  const lines = modal ? walkWhole(root, cache).allLines : page;

  const matches = (element: Element) =>
    fitsRole(element, role, cache) &&
    (name === undefined || [nameOf, soundNameOf].some((read) => keyOf(read(element, cache)) === keyOf(name)));
  const listed = [...new Set(marksIn(lines).map(({ element }) => element))].filter(matches);
  if (listed.length > 0 || name === undefined) return { elements: listed.slice(0, MOST_LOCATED), lines };

  // Release 0.1.0 named some fields by all of a long label, by their id, or not at all.
  const isRenamed = (field: Element) =>
    field instanceof HTMLElement &&
    'form' in field &&
    (name.length > LONGEST_LABEL
      ? name.startsWith(nameOf(field, cache) || '\n')
      : [field.id, field.getAttribute('name'), ''].includes(name) &&
        labelsOf(field, cache).length === 0 &&
        strayLabelOf(field) !== undefined);
  const renamed = marksIn(lines).flatMap(({ element }) =>
    roleOf(element, cache) === role && isRenamed(element) ? element : [],
  );
  if (renamed.length > 0) return { elements: renamed.slice(0, MOST_LOCATED), lines };

  // Plain text gets a ref only from `find`, which gives it to the innermost element that holds the words.
  const holders = [...descendantsOf(root)].filter((element) => isVisible(element, cache) && matches(element));
  const innermost = holders.filter((holder, index) => !contains(holder, holders[index + 1] ?? root));
  return { elements: innermost.slice(0, MOST_LOCATED), lines };
}

function fitsRole(element: Element, role: string, cache: DomCache): boolean {
  if (role === ANY_FIELD) return rawValueOf(element, cache) !== undefined;
  if (role === ANY_CONTROL) return rawValueOf(element, cache) === undefined;
  return roleOf(element, cache) === role;
}

const isModal = (dialog: Element) => matches(dialog, ':modal, [aria-modal=true]');

/** A count after a name, as in "Inbox (3)", differs from one visit to the next. */
const keyOf = (name: string) => fold(name).replace(/ ?\(\d+\)$/, '');
