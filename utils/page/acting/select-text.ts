import { Failure } from '../../lib/failure';
import { escapePattern } from '../../lib/text';
import type { ActionOf, ActionResult } from '../../protocol/page-acting';
import { CachedElement } from '../dom/cached-element';
import { DomCache } from '../dom/dom-cache';
import { isKeySink, surfaceOf } from '../dom/key-sinks';
import { fieldOf } from '../dom/labels';
import type { Refs } from '../dom/refs';
import { isEditingHost } from '../dom/roles';
import { redact } from '../dom/secrets';
import { OPAQUE_TAGS } from '../dom/text';
import { closest, descendantsOf } from '../dom/tree';
import { conceals, isVisible, showsText } from '../dom/visibility';
import { type ActionContext, effective, failed, type PreparedAction } from './action-context';
import { aimAt } from './aim';
import { controlAround } from './facts/controls';
import { moveOn } from './facts/moves';
import { echo, selectionReport } from './fields/read-back';
import { announceSelection, isTextInput, type TextInput, takesText } from './input/editing';
import { fieldJustLeft, moveFocus } from './input/focus';
import { keyTarget } from './input/keyboard';
import { holdsSecret } from './input/selection';

interface Occurrence {
  /** The field or the element in which it begins. */
  holder: Element;
  select(): void;
}

export function prepareSelectText({ text, ref }: ActionOf<'select'>, refs: Refs): PreparedAction {
  const element = ref ? fieldOf(refs.resolve(ref)) : document.body;
  return {
    element,
    move: moveOn(element, 'point', refs),
    perform(context) {
      const focused = fieldJustLeft() ?? keyTarget();
      const fields = () => descendantsOf(element).filter((part) => isTextInput(part) || isEditingHost(part));
      // Words in a field come before the same words in a preview of it.
      const scopes = [!ref && takesText(focused) ? [focused] : [], [...fields()], [element]];
      for (const scope of ['', 'i'].flatMap((flags) => scopes.map((roots) => ({ roots, flags })))) {
        const pattern = new RegExp(text.trim().split(/\s+/).map(escapePattern).join('\\s+'), `g${scope.flags}`);
        const [first, ...others] = scope.roots.flatMap((root) => occurrencesIn(root, pattern));
        if (first) return select(first, others.length, context);
      }
      throw new Failure(`${echo(text)} is not in ${ref ? `[${ref}]` : 'this page'}, so nothing was selected.`);
    },
  };
}

async function select(found: Occurrence, others: number, context: ActionContext): Promise<ActionResult> {
  const { holder } = found;
  const field = isTextInput(holder) ? holder : closest(holder, isEditingHost);
  if (!field && getComputedStyle(holder).userSelect === 'none')
    return failed(
      'The page does not let those words be selected.',
      'In an editor, use press with Shift and the arrows.',
    );
  const spot = aimAt(controlAround(holder) ?? holder, context);
  await context.play(() => moveFocus(field));
  const markup = holder.innerHTML;
  await context.play(() => {
    found.select();
    announceSelection();
    // Toolbars for a selection appear when the button is let go.
    if (field || !controlAround(holder)) context.pointer.up(spot);
  });
  const selected = selectionReport().trim();
  // A tool for labelling wraps the words in a mark of its own.
  if (!selected && holder.innerHTML !== markup)
    return effective('The page has marked those words, and cleared the selection.');
  if (!selected) return failed('The page took the selection away again.');
  const more = others > 0 ? ` That is the first of ${others + 1}; give more words for another.` : '';
  return effective(`${selected}${field ? ` It is in ${context.mention(field)}.` : ''}${more}`);
}

/** Masked text is not searched, or a secret could be guessed a digit at a time. */
function occurrencesIn(root: Element, pattern: RegExp): Occurrence[] {
  const cache = new DomCache();
  if (!isVisible(root, cache) || holdsSecret(root)) return [];
  if (isKeySink(root)) return inText(surfaceOf(root), pattern, cache);
  return isTextInput(root) ? inField(root, pattern, cache) : inText(root, pattern, cache);
}

function inField(field: TextInput, pattern: RegExp, cache: DomCache): Occurrence[] {
  return unmasked(field.value, pattern, cache).map(({ index, 0: words }) => ({
    holder: field,
    select() {
      if (field.selectionStart !== null) field.setSelectionRange(index, index + words.length);
      else throw new Failure('Browsers let no script select in an email or number field.', 'Use fill.');
    },
  }));
}

function unmasked(text: string, pattern: RegExp, cache: DomCache): RegExpExecArray[] {
  const found = [...text.matchAll(pattern)];
  return found.length > 0 && redact(text, cache).search(pattern) >= 0 ? found : [];
}

function inText(root: Element, pattern: RegExp, cache: DomCache): Occurrence[] {
  const pieces: { node: Text; start: number; holder: Element }[] = [];
  let text = '';
  function gather(cached: CachedElement): void {
    for (const child of cached.contents) {
      if (!(child instanceof CachedElement)) {
        if (!showsText(cached)) continue;
        pieces.push({ node: child, start: text.length, holder: cached.element });
        text += child.data;
      } else if (child.tag === 'br') text += '\n';
      else if (!OPAQUE_TAGS.has(child.tag) && !conceals(child)) {
        const gap = child.style.display.startsWith('inline') ? '' : '\n';
        text += gap;
        gather(child);
        text += gap;
      }
    }
  }
  gather(cache.at(root));
  return unmasked(text, pattern, cache).flatMap(({ index, 0: words }) => {
    const end = index + words.length;
    const [first, last] = [pieces.findLast(({ start }) => start <= index), pieces.findLast(({ start }) => start < end)];
    if (!first || !last) return [];
    const select = () => getSelection()?.setBaseAndExtent(first.node, index - first.start, last.node, end - last.start);
    return { holder: first.holder, select };
  });
}
