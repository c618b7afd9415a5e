// An editor in a frame writes its text to the hidden field beside it only as the form is sent.
import type { DomCache } from '../../dom/dom-cache';
import { redact, secretKindOfField } from '../../dom/secrets';
import { tidy } from '../../dom/text';
import { ancestorsOf } from '../../dom/tree';

/** What the editor over this field holds now, if there is one. */
export function framedTextOf(field: Element, cache: DomCache): string | undefined {
  if (field.localName !== 'textarea' || field.checkVisibility({ visibilityProperty: true })) return undefined;
  if (secretKindOfField(field, cache)) return undefined;
  const frame = [field.nextElementSibling, field.previousElementSibling]
    .map((box) => box?.querySelector('iframe'))
    .find((each) => each && (each.checkVisibility() || isOnOtherTab(each, field)));
  const body = frame?.contentDocument?.body;
  // biome-ignore lint/performance/useDomNodeTextContent: paragraphs must stay apart, and hidden text out.
  return body?.isContentEditable ? redact(tidy(body.innerText), cache) : undefined;
}

/** The whole pane is hidden, and not the editor in it, as it is for editing the source. */
const isOnOtherTab = (frame: Element, { parentElement: pane }: Element): boolean =>
  pane?.checkVisibility() === false &&
  ancestorsOf(frame).find((box) => box === pane || getComputedStyle(box).display === 'none') === pane;

/** The text of the markup in the hidden field, unless the editor still has just that. */
export function textBeforeFramed(field: HTMLTextAreaElement, now: string, cache: DomCache): string | undefined {
  const before = redact(tidy(field.value.replace(/<[^<>]*>|&nbsp;/g, ' ')), cache);
  // An editor stores accented letters as entities.
  const lettersOf = (text: string) => text.replace(/&#?\w+;|[À-ÿŒœ]|[^\p{L}\p{N}]/gu, '');
  return lettersOf(before) === lettersOf(now) ? undefined : before;
}
