// The part of a result that every action and navigation shares: what the tab has come to.
import type { Outcome } from '../agent/tool';
import { Failure } from '../lib/failure';
import type { Load } from '../tabs/navigation';
import { readChanges, readView } from '../tabs/reading';
import { DOWNLOADING } from '../tabs/tab-events';
import { loadFailed } from '../tabs/unreadable';
import type { ToolContext } from './context';

export interface Aftermath {
  /** What was done, in order. */
  lines: string[];
  failed?: boolean;
  load?: Load;
  /** Show the whole view, and not only what changed. */
  afresh?: boolean;
  /** The page that `lines` quote, should the tab turn out to be unreadable. */
  url?: string;
  /** Asked before saying that nothing changed. True if the page has done more since. */
  secondChance?(): Promise<boolean>;
}

export async function reportAftermath(
  { workspace, resultBudget }: ToolContext,
  aftermath: Aftermath,
): Promise<Outcome> {
  const { lines, failed, load, afresh, url, secondChance } = aftermath;
  const text = (...rest: string[]) => [...lines, ...workspace.tabEvents.takeNews(), ...rest].filter(Boolean).join('\n');
  if (load?.stage === 'failed') return { text: text(loadFailed(load).message), failed: true, navigated: true, url };
  try {
    const read = () => (afresh ? readView : readChanges)(workspace, resultBudget);
    let reading = await read();
    if (!reading.changed && !reading.text && (await secondChance?.())) reading = await read();
    const told = text(describeLoad(load), reading.text);
    const hadEffect = reading.changed || reading.text || told.includes(DOWNLOADING);
    return {
      text: hadEffect ? told : `${told}\nNothing on the page changed.`.trim(),
      failed: failed || load?.stage === 'requested',
      url: reading.url,
      navigated: reading.navigated,
      ...(reading.reloaded && { reloaded: true }),
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const isDownload = load?.stage === 'given-up' && load.isDownload;
    const reason = load?.stage === 'requested' || isDownload ? describeLoad(load) : error.message;
    return { text: text(reason), failed: !isDownload, navigated: load !== undefined, url };
  }
}

function describeLoad(load: Load | undefined): string {
  if (!load) return '';
  const { stage, url, status = 200, isDownload, fileName } = load;
  if (stage === 'requested') return `${url} has not answered yet. Wait for it, or navigate elsewhere.`;
  if (stage === 'parsing') return 'The page has not finished loading. This is what it shows so far.';
  if (stage === 'given-up' && !isDownload) return `${url} gave no page to show, so the tab stayed as it was.`;
  if (stage === 'given-up') return fileName ? `${DOWNLOADING} It is named ${JSON.stringify(fileName)}.` : DOWNLOADING;
  return status >= 400 ? `The server answered with status ${status}.` : '';
}
