// What the model is told of a file that was collected or downloaded.
import type { DetailOf } from '../protocol/details';
import { MAX_DOWNLOAD_BYTES } from '../protocol/download-limits';

const ENDS: Record<DetailOf<'collected'>['end'], string> = {
  'end-of-list': 'Scrolling brought no more. Other pages, if there are any, need `next`.',
  'last-page': 'The next control is gone or disabled.',
  'no-new-rows': 'The last press of next brought no new rows.',
  limit: 'INCOMPLETE: one call gathers 100,000 rows, in 5,000 presses and 20 minutes, at most.',
  stopped: 'INCOMPLETE: the user stopped the run.',
  failed: 'INCOMPLETE: it could not go on.',
};

export function describeCollected({
  name,
  rows,
  rowsInFile,
  statedTotal,
  masked,
  presses,
  end,
}: DetailOf<'collected'>): string {
  return [
    `Collected ${rows} rows into ${name}, which the user now has.`,
    rowsInFile > rows && `With the earlier ones it holds ${rowsInFile}.`,
    presses > 0 && `Presses of next: ${presses}.`,
    ENDS[end],
    compareTotal(rows, statedTotal),
    masked > 0 && `Cells in which a card number or a secret was masked: ${masked}. Tell the user so.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function compareTotal(rows: number, stated: number | undefined): string {
  if (stated === undefined) return 'The page states no total to check this against.';
  if (stated === rows) return 'That is the total that the page states.';
  if (stated < rows) return `The page states only ${stated}, so check the rows.`;
  return `The page states ${stated}, so this is only a part: ${stated - rows} are missing. Get them, or tell the user.`;
}

export function describeDownload({ name, bytes, problem, status, canRetry }: DetailOf<'download'>): string {
  const file = name ? JSON.stringify(name) : 'a file';
  if (bytes !== undefined) return `Downloaded ${file}, ${bytes} bytes. The user has it, and read_file reads it.`;
  if (problem === 'too-large')
    return `${file} was not kept: it is over ${MAX_DOWNLOAD_BYTES / 1e6} MB. Ask the user to download it.`;
  if (problem === 'no-file' && canRetry)
    return 'The form was sent, and its answer was a page and no file. That page could not be shown. To see it, send the form again, if that does no harm.';
  if (problem === 'no-file')
    return `${file} was not downloaded: ${status ? `the server answered with a page (status ${status})` : 'the request failed'}.`;
  const remedy = canRetry
    ? 'Errand will keep the next of this kind. If you need this one and a second request does no harm, press again.'
    : 'Do not request it again. If you need it, ask the user to attach it.';
  return `The browser is saving ${file} to the downloads folder, where you cannot read it: this browser keeps such a download from extensions. ${remedy}`;
}
