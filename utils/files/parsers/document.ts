import { strFromU8 } from 'fflate';
import mammoth from 'mammoth';

/** A Word document as lines, with its headings, lists, tables, links and tick boxes. */
export async function readDocument(arrayBuffer: ArrayBuffer, parts: Record<string, Uint8Array>): Promise<string> {
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const { value } = await mammoth.convertToHtml({ arrayBuffer }, { convertImage });
  const body = textOf(new DOMParser().parseFromString(value, 'text/html').body).replace(/\n+/g, '\n').trim();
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

function bulletOf(item: Element): string {
  const list = item.parentElement;
  return list?.localName === 'ol' ? `${[...list.children].indexOf(item) + 1}.` : '-';
}
