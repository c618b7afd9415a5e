// Puts the pieces of text on a PDF's page together into lines, in the order in which they are read.

import type { Box } from '../../protocol/page-reading';

/** In points, from the page's lower left corner. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  endsLine: boolean;
}

/** A form's value or a link's address, with the box that it lies in. */
export interface Note extends Box {
  text: string;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]+/g;
/** As shares of the font's size. */
const RAISED = 0.15;
const WORD_GAP = 0.2;

const isBlank = ({ text }: Piece) => !text.trim();
const isRightToLeft = ({ text }: Piece) => RIGHT_TO_LEFT.test(text.replace(/\p{N}/gu, ''));

export function linesOf(pieces: Piece[], notes: Note[]): string[] {
  const lines = splitLines(pieces).map((line) => ({ line, text: textOf(line) }));
  const unplaced: string[] = [];
  for (const note of notes) {
    const distance = (line: Piece[]) =>
      Math.min(...line.map(({ x, width }) => Math.max(x - note.right, note.left - x - width, 0)));
    const [beside] = lines
      .filter(({ line }) => line.some(({ y, size }) => y + size / 3 > note.bottom && y + size / 3 < note.top))
      .sort((one, other) => distance(one.line) - distance(other.line));
    if (!beside) unplaced.push(note.text);
    else beside.text += ` ${note.text}`;
  }
  return [...lines.map(({ text }) => text), ...unplaced];
}

function splitLines(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.text) lines.at(-1)?.push(piece);
    if (piece.endsLine) lines.push([]);
  }
  return lines.filter((line) => !line.every(isBlank));
}

function textOf(line: Piece[]): string {
  const isTurned = line.some(isRightToLeft);
  const pieces = isTurned ? inReadingOrder(line.filter((piece) => !isBlank(piece))) : line;
  const texts = pieces.map((piece, index) => {
    const before = pieces[index - 1];
    if (!before || isBlank(piece) || isBlank(before)) return piece.text;
    // A footnote's mark or an exponent must not join the number before it.
    if (piece.size < before.size * 0.9 && piece.y - before.y > before.size * RAISED) return `^${piece.text}`;
    if (piece.size < before.size * 0.9 && piece.y < before.y && /\d$/.test(before.text)) return `_${piece.text}`;
    const isAfterMark = before.size < piece.size * 0.9 && before.y - piece.y > piece.size * RAISED;
    const gap = Math.max(piece.x - before.x - before.width, before.x - piece.x - piece.width);
    const isApart = (isAfterMark && /^[\p{L}\p{N}]/u.test(piece.text)) || (isTurned && gap > piece.size * WORD_GAP);
    return isApart ? ` ${piece.text}` : piece.text;
  });
  return texts.join('').replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC'));
}

/** A PDF draws from left to right whatever the script, often letter by letter. Numbers and Latin words keep that order. */
function inReadingOrder(line: Piece[]): Piece[] {
  const count = (pieces: Piece[]) => pieces.reduce((sum, { text }) => sum + (text.match(/\p{L}/gu)?.length ?? 0), 0);
  const runsLeftward = count(line.filter(isRightToLeft)) * 2 >= count(line);
  const drawn = line.toSorted((one, other) => one.x - other.x);
  const isStrong = ({ text }: Piece) => /[\p{L}\p{N}]/u.test(text);
  const runs: { isLeftward: boolean; pieces: Piece[] }[] = [];
  drawn.forEach((piece, index) => {
    // Punctuation goes the way of its neighbours if they agree, and else the way of the line.
    const [left, right] = [drawn.slice(0, index + 1).findLast(isStrong), drawn.slice(index).find(isStrong)];
    const isLeftward =
      left && right && isRightToLeft(left) === isRightToLeft(right) ? isRightToLeft(left) : runsLeftward;
    const run = runs.at(-1);
    if (run?.isLeftward === isLeftward) run.pieces.push(piece);
    else runs.push({ isLeftward, pieces: [piece] });
  });
  if (runsLeftward) runs.reverse();
  return runs.flatMap(({ isLeftward, pieces }) => (isLeftward ? pieces.reverse() : pieces));
}
