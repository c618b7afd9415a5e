// Editors keep their own model of the text, and redraw over anything that does not reach them as an edit.

import type { ActionResult } from '../../../protocol/page-acting';
import { DomCache } from '../../dom/dom-cache';
import { drawnText, textOfEditor } from '../../dom/editor-text';
import { isKeySink, surfaceOf } from '../../dom/key-sinks';
import { matches } from '../../dom/members';
import { ancestorsOf } from '../../dom/tree';
import { type ActionContext, done, failed } from '../action-context';
import { watchingRedraws } from '../effects';
import { edit, paste, selectAll } from '../input/editing';
import { IS_MAC, keyTarget, stroke } from '../input/keyboard';
import { giveCaret } from '../type';
import { bare } from '../values/choices';
import { chordOf } from '../values/keys';
import { type Entry, echo } from './read-back';
import { enter, typeOver } from './typing';

const COMMAND_KEY = IS_MAC ? 'metaKey' : 'ctrlKey';
const BLOCK_LEVELS = 4;
/** What an editor that reads Markdown or HTML does not show as text: a link's address, an item's number, a tag. */
const MARKUP = /(?<=\])\([^\s)]+\)|^ *\d+[.)] |<\/?[a-z][^<>]*>/gim;

export async function fillRichText(field: HTMLElement, entry: Entry, context: ActionContext): Promise<ActionResult> {
  const mention = context.mention(field);
  const text = entry.text.replace(/\r\n?/g, '\n');
  const isDrawnElsewhere = !field.isContentEditable && (isKeySink(field) || field.clientWidth <= 2);
  if (isDrawnElsewhere) await giveCaret(field, context);
  const editor = isDrawnElsewhere ? field : ((await enter(field, context)) as HTMLElement);
  const around = [...ancestorsOf(editor)];
  if (matches(editor, '[role=spinbutton]')) await typeOver(editor, text, context);
  else await replaceText(editor, text, context);

  const shown = shownText(context.current(editor));
  if (bare(shown) === bare(text) && (shown !== '' || !text.trim())) {
    if (isIndentedAsAsked(editor, shown, text)) return done(`Filled ${mention}.`);
    return failed(
      `${mention} holds ${entry.isSecret ? 'it' : echo(shown)}, with other lines or indentation than asked.`,
    );
  }
  // A block editor makes a block of each paragraph, and may put them in the place of the one that was filled.
  const hasMovedOn = !editor.isConnected || (keyTarget() !== editor && bare(text).startsWith(bare(shown)));
  const blocks = around.filter((box) => box.isConnected).slice(0, BLOCK_LEVELS);
  const isIn = (box: Element, wanted: string) =>
    wanted !== '' && bare(textOfEditor(box, new DomCache())).includes(wanted);
  const formatted = bare(text.replace(MARKUP, ''));
  if (hasMovedOn && blocks.some((box) => isIn(box, bare(text)) || isIn(box, formatted)))
    return done(`Filled ${mention}, which the editor has made into blocks of its own.`);
  if (formatted !== '' && formatted === bare(shown))
    return done(`Filled ${mention}, which took the markup as formatting.`);
  if (!context.current(editor).isConnected)
    return failed(`The editor replaced ${mention}, and the text was not found there.`, 'See below for what it shows.');
  // A code editor draws only the lines in view.
  const isPartInView =
    text.includes('\n') && shown.split('\n').length > 10 && bare(text).includes(bare(shown).slice(-200));
  if (isPartInView) return done(`Filled ${mention}. Only the lines in view could be read back.`);
  return failed(`${mention} holds ${entry.isSecret ? 'other text' : echo(shown)}, which differs from what was asked.`);
}

const isCode = (editor: Element) =>
  editor.isConnected &&
  /mono|courier|consolas|menlo/i.test(getComputedStyle(editor).fontFamily) &&
  /^(?:pre|break)/.test(getComputedStyle(editor).whiteSpace) &&
  (editor as HTMLElement).isContentEditable;

function isIndentedAsAsked(editor: Element, shown: string, text: string): boolean {
  const indentsOf = (lines: string) => lines.match(/^[^\S\n]*(?=\S)/gm) ?? [];
  // An editor that draws its own text shows a tab as spaces, and a long line as several.
  const isComparable = isKeySink(editor)
    ? !text.includes('\t') && indentsOf(shown).length === indentsOf(text).length
    : isCode(editor);
  return !isComparable || indentsOf(shown).join() === indentsOf(text).join();
}

async function replaceText(editor: HTMLElement, text: string, context: ActionContext): Promise<void> {
  // In an empty block, this key would select every block of the document.
  if (shownText(editor) || editor.childElementCount > 1 || !editor.isContentEditable) {
    // Only the editor itself can select what it has not drawn.
    await context.play(() => stroke({ ...chordOf('a'), [COMMAND_KEY]: true }, { down: () => selectAll(editor) }));
    // A page that saves each change would store the editor empty on the way. Code has no formatting to clear first.
    if (text && isCode(editor) && (await pasteInto(editor, text, context))) return;
    if (shownText(editor))
      await context.play(() => stroke(chordOf('Backspace'), { down: () => edit('deleteContentBackward') }));
  }
  if (!text) return;

  // Never the Enter key, which sends a message in a chat.
  const lines = text.split('\n');
  const isPasted = lines.length > 1 || !editor.isContentEditable;
  if (isPasted && ((await pasteInto(editor, text, context)) || shownText(editor))) return;
  for (const [index, line] of lines.entries()) {
    if (index > 0) await context.play(() => edit('insertParagraph'));
    if (line) await context.play(() => stroke(chordOf('Unidentified'), { down: () => edit('insertText', line) }));
  }
}

/** True if the editor took it. */
async function pasteInto(editor: HTMLElement, text: string, context: ActionContext): Promise<boolean> {
  const [wasTaken, wasRedrawn] = await watchingRedraws(editor, () => context.play(() => paste(keyTarget(), text)));
  return wasTaken && wasRedrawn;
}

/** Without the placeholder that some editors draw inside themselves. */
function shownText(editor: Element): string {
  if (!editor.isConnected) return '';
  if (!(editor as HTMLElement).isContentEditable)
    return drawnText(editor.clientWidth > 2 && !isKeySink(editor) && editor.textContent ? editor : surfaceOf(editor));
  const hints = [...editor.querySelectorAll('[contenteditable=false], [aria-hidden=true]')];
  const text = textOfEditor(editor, new DomCache());
  return hints.some((hint) => hint.textContent.trim() === text.trim()) ? '' : text;
}
