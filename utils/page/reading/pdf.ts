// Runs in the offscreen page: the parser is too heavy for the background's start-up.
import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { Failure, messageOf } from '../../lib/failure';
import { maskCardNumbers } from '../../safety/secrets/card-numbers';
import { MASK, secretKindOf } from '../../safety/secrets/recognise';
import { tidy } from '../dom/text';
import { defuse } from '../dom/wording';
import { linesOf, type Note, type Piece } from './pdf-lines';

const MOST_PAGES = 2000;
/** A scanner or a court may stamp this much text on a picture of a page. */
const LONGEST_STAMP = 100;
const SCAN = 'This page is a scan or a picture. The text in the picture cannot be read.';

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>['getPage']>>;

/** What we use of pdf.js's annotations, for which it has no type. */
interface Annotation {
  subtype?: string;
  rect: number[];
  url?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  password?: boolean;
  hidden?: boolean;
  contentsObj?: { str: string };
}

/** The lines of each page. */
export async function readPdfPages(bytes: Uint8Array): Promise<string[][]> {
  const options = { cMapUrl: new URL('/cmaps/', location.href).href, cMapPacked: true };
  const pdf = await getDocumentProxy(bytes, options).catch((error: unknown) => {
    const isLocked = error instanceof Error && error.name === 'PasswordException';
    throw new Failure(isLocked ? 'It needs a password.' : `It is damaged: ${messageOf(error)}`);
  });
  try {
    if (pdf.numPages > MOST_PAGES) throw new Failure(`It has ${pdf.numPages} pages, and the limit is ${MOST_PAGES}.`);
    const pages: string[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(await pdf.getPage(number)));
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function readPage(page: Page): Promise<string[]> {
  const [{ items }, annotations] = await Promise.all([page.getTextContent(), page.getAnnotations()]);
  const pieces = items.flatMap((item): Piece[] => {
    if (!('str' in item)) return [];
    const [, , c = 0, d = 0, x = 0, y = 0]: number[] = item.transform;
    return [{ text: item.str, x, y, width: item.width, size: Math.hypot(c, d), endsLine: item.hasEOL }];
  });
  // Masked as a whole, since a number's name may be on the line above it.
  const text = linesOf(pieces, annotations.flatMap(noteOf)).map(tidy).filter(Boolean).join('\n');
  const lines = text ? maskCardNumbers(text).split('\n').map(defuse) : [];
  if (text.length <= LONGEST_STAMP && (await isMostlyPicture(page))) return [...lines, SCAN];
  return text ? lines : ['No text: it may be a scan.'];
}

function noteOf(annotation: Annotation): Note[] {
  const [left = 0, bottom = 0, right = 0, top = 0] = annotation.rect;
  const text = annotation.hidden ? '' : wordsOf(annotation);
  return text ? [{ text: `(${text})`, left, bottom, right, top }] : [];
}

function wordsOf(annotation: Annotation): string | undefined {
  const { subtype, url, contentsObj, fieldValue, options, exportValue, buttonValue } = annotation;
  if (subtype === 'Link') return url && `link: ${url}`;
  if (subtype !== 'Widget') return subtype !== 'Popup' && contentsObj?.str ? `note: ${contentsObj.str}` : undefined;
  const label = annotation.alternativeText || annotation.fieldName || 'field';
  if (annotation.checkBox) return `${label}: ${fieldValue === exportValue ? 'ticked' : 'not ticked'}`;
  if (annotation.radioButton) return fieldValue === buttonValue ? `${label}: ${fieldValue}, chosen` : undefined;
  const shown = (value: string) => options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  const value = [fieldValue ?? []].flat().map(shown).join(', ');
  return value && `${label}: ${annotation.password || secretKindOf({ label }) ? MASK : value}`;
}

/** Whether pictures cover half of it. A picture is drawn into the unit square, so its area is the matrix's determinant. */
async function isMostlyPicture(page: Page): Promise<boolean> {
  const [{ OPS }, { fnArray, argsArray }] = await Promise.all([getResolvedPDFJS(), page.getOperatorList()]);
  const pictures = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];
  const saved: number[] = [];
  let [scale, covered] = [1, 0];
  fnArray.forEach((operator, index) => {
    if (operator === OPS.save) saved.push(scale);
    else if (operator === OPS.restore) scale = saved.pop() ?? 1;
    else if (pictures.includes(operator)) covered += scale;
    else if (operator === OPS.transform) {
      const [a = 1, b = 0, c = 0, d = 1]: number[] = argsArray[index];
      scale *= Math.abs(a * d - b * c);
    }
  });
  page.cleanup();
  const [left = 0, bottom = 0, right = 0, top = 0] = page.view;
  return covered * 2 > (right - left) * (top - bottom);
}
