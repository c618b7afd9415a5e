// Runs in the offscreen page: the parser is too heavy for the background's start-up.
import { extractText, getDocumentProxy } from 'unpdf';
import { Failure, messageOf } from '../../lib/failure';
import { maskCardNumbers } from '../../safety/secrets/card-numbers';
import { tidy } from '../dom/text';
import { defuse } from '../dom/wording';

const MOST_PAGES = 2000;

/** The lines of each page. */
export async function readPdfPages(bytes: Uint8Array): Promise<string[][]> {
  const pdf = await getDocumentProxy(bytes).catch((error: unknown) => {
    const isLocked = error instanceof Error && error.name === 'PasswordException';
    throw new Failure(isLocked ? 'It needs a password.' : `It is damaged: ${messageOf(error)}`);
  });
  try {
    if (pdf.numPages > MOST_PAGES) throw new Failure(`It has ${pdf.numPages} pages, and the limit is ${MOST_PAGES}.`);
    const { text } = await extractText(pdf);
    return text.map(linesOf);
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** Masked as a whole, since a number's name may be on the line above it. */
function linesOf(page: string): string[] {
  const text = page.split('\n').map(tidy).filter(Boolean).join('\n');
  return text ? maskCardNumbers(text).split('\n').map(defuse) : [];
}
