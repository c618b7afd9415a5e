import { strFromU8 } from 'fflate';
import mammoth from 'mammoth';

/** A Word document as lines, with its headings, lists, tables, links and tick boxes. */
export async function readDocument(arrayBuffer: ArrayBuffer, parts: Record<string, Uint8Array>): Promise<string> {
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const { value } = await mammoth.convertToHtml({ arrayBuffer }, { convertImage });
  const page = new DOMParser().parseFromString(value, 'text/html').body;
  for (const table of page.querySelectorAll('table')) splitMergedCells(table);
  const body = textOf(page).replace(/\n+/g, '\n').trim();
  return [...marginsIn(parts, 'header'), body, ...marginsIn(parts, 'footer')].join('\n');
}

/** The library leaves out a page's header and footer, where a letter has its reference and its sender's account. */
function marginsIn(parts: Record<string, Uint8Array>, kind: 'header' | 'footer'): string[] {
  const wordsOf = (paragraph: Element) =>
    [...paragraph.querySelectorAll('t, r > tab, br')].map((run) => run.textContent || ' ').join('');
  const lines = Object.entries(parts)
    .filter(([name]) => name.startsWith(`word/${kind}`))
    .map(([, xml]) => new DOMParser().parseFromString(strFromU8(xml), 'text/xml'))
    .flatMap((part) => [...part.querySelectorAll('p:not(:has(p))')].map((paragraph) => wordsOf(paragraph).trim()));
  return [...new Set(lines)].filter(Boolean).map((line) => `(page ${kind}: ${line})`);
}

/** So that every value stays under its heading. A cell that is merged down holds for each of its rows. */
function splitMergedCells({ rows }: HTMLTableElement): void {
  for (const [line, row] of [...rows].entries()) {
    for (const cell of [...row.cells]) {
      const blanks = Array.from({ length: cell.colSpan - 1 }, () => row.ownerDocument.createElement('td'));
      for (const blank of blanks) blank.rowSpan = cell.rowSpan;
      cell.after(...blanks);
      cell.colSpan = 1;
    }
    const below = rows[line + 1];
    for (const cell of [...row.cells].filter(({ rowSpan }) => rowSpan > 1)) {
      const copy = Object.assign(cell.cloneNode(true), { rowSpan: cell.rowSpan - 1 });
      below?.insertBefore(copy, cellAt(below, cell.cellIndex));
    }
  }
}

function cellAt(row: HTMLTableRowElement, column: number): Element | null {
  let passed = 0;
  for (const cell of row.cells) {
    if (passed >= column) return cell;
    passed += cell.colSpan;
  }
  return null;
}

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? '';
  const tag = node.localName;
  const parts = [...node.childNodes].map(textOf);
  if (tag === 'tr') return `${parts.map((cell) => cell.trim().replace(/\n+/g, ' ')).join(' | ')}\n`;
  const text = parts.join('');
  const address = node.getAttribute('href') ?? '';
  if (/^h\d$/.test(tag)) return `\n${'#'.repeat(Number(tag[1]))} ${text}\n`;
  if (tag === 'li') return `\n${bulletOf(node)} ${text.trim()}\n`;
  if (tag === 'input') return node.hasAttribute('checked') ? '☒' : '☐';
  if (tag === 'img') return `(picture: ${node.getAttribute('alt') ?? 'not described'})`;
  if (tag === 'sup') return `^${text}`;
  if (tag === 's') return `~~${text}~~`;
  if (/^(?:https?|mailto):/.test(address) && address !== text) return `${text} (${address})`;
  return ['p', 'br', 'table'].includes(tag) ? `\n${text}\n` : text;
}

/** The library does not say whether a list that follows a paragraph counts on or starts again, so that has no numbers. */
function bulletOf(item: Element): string {
  const list = item.parentElement;
  return list?.matches('ol:first-of-type') ? `${[...list.children].indexOf(item) + 1}.` : '-';
}
