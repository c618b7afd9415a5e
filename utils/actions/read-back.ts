// The part of a result that every action and navigation shares: what the tab has come to.

import type { Outcome, RunningCall } from '../agent/tool';
import { detailsOf } from '../journal/outcomes';
import { Failure } from '../lib/failure';
import { shorten } from '../lib/text';
import type { Detail } from '../protocol/details';
import type { Load } from '../tabs/navigation';
import { readChanges, readNewPage } from '../tabs/reading/view';
import type { Settling } from '../tabs/settling';
import type { Transfer } from '../tabs/traffic';
import { loadFailed } from '../tabs/unreadable';
import type { ToolContext } from './context';
import { keepDownloads } from './downloads';

const LONGEST_NEW_LINE = 200;
const LONGEST_ADDRESS = 300;
const MOST_FAILED_READS = 2;

interface ReadBackOptions {
  /** Of the action or navigation, if any. It is waited on once more before saying that nothing changed. */
  settling?: Settling;
  load?: Load;
  /** Show the whole view, and not only what changed. */
  afresh?: boolean;
  /** The page that the details quote, should the tab turn out to be unreadable. */
  url?: string;
}

export async function readBack(context: ToolContext, call: RunningCall, options: ReadBackOptions): Promise<Outcome> {
  const { details, files } = await keepDownloads(context, call.signal);
  call.details.push(...details);
  const outcome = await readTab(context, call, options);
  const failed = outcome.failed || details.some(({ problem }) => problem === 'no-file');
  return { ...outcome, failed, ...(files.length > 0 && { files }) };
}

async function readTab(
  context: ToolContext,
  { details, signal, approved }: RunningCall,
  options: ReadBackOptions,
): Promise<Outcome> {
  const { workspace, resultBudget } = context;
  const { settling, afresh, url, load = settling?.load } = options;
  const isDownload = load?.stage === 'given-up' && load.isDownload;
  // What becomes of the page does not undo a write that the application took.
  const mayFail = !detailsOf(details, 'write').some(({ outcome }) => outcome === 'accepted');
  const read = () => (afresh ? readNewPage : readChanges)(workspace, resultBudget, signal);
  const reportNews = () => {
    const news = workspace.tabEvents.takeNews().filter(({ kind }) => !(isDownload && kind === 'download'));
    const isReported = detailsOf(details, 'download').length > 0;
    details.push(
      ...[...news, ...(load ? [detailOfLoad(load)] : [])].filter(({ kind }) => !(isReported && kind === 'download')),
    );
  };

  try {
    if (load?.stage === 'failed') throw loadFailed(load);
    let reading = await read();
    if (!reading.changed && !reading.text && (await settling?.waitForStragglers(signal))) reading = await read();
    reportNews();
    details.push(...(settling?.failedReads ?? []).slice(0, MOST_FAILED_READS).map(detailOfFailedRead));
    const { text, changed, newLine, ...place } = reading;
    if (newLine) details.push({ kind: 'new-line', text: shorten(newLine, LONGEST_NEW_LINE) });
    const wasSeenInPage = detailsOf(details, 'action').some((action) => action.hadEffect);
    const hadEffect = changed || text || wasSeenInPage || detailsOf(details, 'download').length > 0;
    if (approved && !hadEffect && details.every(({ kind }) => kind === 'action')) details.push({ kind: 'no-effect' });
    return {
      ...place,
      text: hadEffect ? text : 'Nothing on the page changed.',
      failed: mayFail && load?.stage === 'requested',
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    reportNews();
    const isExplained = load?.stage === 'requested' || isDownload;
    return {
      text: isExplained ? '' : error.message,
      failed: mayFail && !isDownload,
      navigated: load !== undefined,
      url,
    };
  }
}

function detailOfLoad({ url, stage, status, isDownload, fileName }: Load): Detail {
  return stage === 'given-up' && isDownload
    ? { kind: 'download', name: fileName }
    : { kind: 'navigation', url: shorten(url, LONGEST_ADDRESS), stage, status };
}

/** A list that is empty for this reason looks like one with no matches. */
function detailOfFailedRead({ endpoint, status }: Transfer): Detail {
  const text = `The page could not load ${shorten(endpoint, LONGEST_ADDRESS)} (status ${status}), so what it shows may be old or incomplete.`;
  return { kind: 'hint', text };
}
