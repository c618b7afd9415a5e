// Editors keep their own model of the text, and redraw over anything that does not reach them as an edit.

import type { ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import { type ActionContext, done, failed } from '../action-context';
import { edit, paste, selectAll } from '../input/editing';
import { keyTarget, stroke } from '../input/keyboard';
import { bare } from '../values/choices';
import { chordOf } from '../values/keys';
import { type Entry, echo } from './read-back';
import { enter, typeOver } from './typing';

const COMMAND_KEY = /Mac/.test(navigator.platform) ? 'metaKey' : 'ctrlKey';

export async function fillRichText(field: HTMLElement, entry: Entry, context: ActionContext): Promise<ActionResult> {
  const mention = context.mention(field);
  const text = entry.text.replace(/\r\n?/g, '\n');
  const editor = (await enter(field, context)) as HTMLElement;
  if (matches(editor, '[role=spinbutton]')) await typeOver(editor, text, context);
  else await replaceText(editor, text, context);

  const shown = shownText(editor);

  if (bare(shown) === bare(text)) return done(`Filled ${mention}.`);
  // A code editor draws only the lines in view.
  const isPartInView =
    text.includes('\n') && shown.split('\n').length > 10 && bare(text).includes(bare(shown).slice(-200));
  if (isPartInView) return done(`Filled ${mention}. Only the lines in view could be read back.`);
  return failed(`${mention} holds ${entry.isSecret ? 'other text' : echo(shown)}, which differs from what was asked.`);
}

async function replaceText(editor: HTMLElement, text: string, context: ActionContext): Promise<void> {
  // Only the editor itself can select what it has not drawn.
  await context.play(() => stroke({ ...chordOf('a'), [COMMAND_KEY]: true }, { down: () => selectAll(editor) }));
  if (shownText(editor))
    await context.play(() => stroke(chordOf('Backspace'), { down: () => edit('deleteContentBackward') }));
  if (!text) return;

  // Never the Enter key, which sends a message in a chat.
  const lines = text.split('\n');
  const mustPaste = lines.length > 1 || !editor.isContentEditable;
  if (mustPaste) await context.play(() => paste(keyTarget(), text));
  if (mustPaste && shownText(editor)) return;
  for (const [index, line] of lines.entries()) {
    if (index > 0) await context.play(() => edit('insertParagraph'));
    if (line) await context.play(() => stroke(chordOf('Unidentified'), { down: () => edit('insertText', line) }));
  }
}

/** Without the placeholder that some editors draw inside themselves. */
function shownText(editor: HTMLElement): string {
  const surface = editor.isContentEditable ? editor : (editor.parentElement ?? editor);
  const hints = [...surface.querySelectorAll<HTMLElement>('[contenteditable=false], [aria-hidden=true]')];
  // biome-ignore lint/performance/useDomNodeTextContent: the line breaks between blocks matter here.
  const text = surface.innerText.replace(/[\u200b\ufeff]/g, '').trim();
  return hints.some((hint) => hint.textContent.trim() === text) ? '' : text;
}
