import browser from 'webextension-polyfill';
import { msg } from '../../i18n/messages';
import { callRecords } from '../../journal/call-records';
import { isRestart } from '../../journal/cards';
import { detailsOf } from '../../journal/outcomes';
import { eventsOf } from '../../journal/runs';
import { serialQueue } from '../../lib/serial-queue';
import { shorten } from '../../lib/text';
import { ignore } from '../../lib/waiting';
import type { Ending, JournalEvent } from '../../protocol/events';
import type { RecentRun, SavedRoutine } from '../../protocol/routines';
import type { Watch } from '../../protocol/watches';
import { effectOf } from '../../routines/batches/row-outcomes';
import { afterFailure, afterReading, type Check } from '../../routines/watches/check';
import type { Store } from '../../store';
import { existing } from '../../tabs/groups';
import { mainWorkspaceOf } from '../conversations/main-workspace';
import type { History } from '../history/history';
import type { Runs } from '../runs/runs';
import { notify } from './notices';
import type { Routines } from './routines';

const LONGEST_MESSAGE = 300;

/** Keeps what came of each saved routine's runs, and does what is due after one that nobody attended. */
export class RecentRuns {
  private readonly inTurn = serialQueue();

  constructor(
    private readonly store: Store,
    private readonly routines: Routines,
    private readonly runs: Runs,
    private readonly history: History,
    private readonly browserSession: string,
  ) {}

  /** Closes the books of each run that is over. It goes by what is stored, so a crash loses none. */
  review(): Promise<void> {
    return this.inTurn(async () => {
      for (const { routine, runs = [] } of this.routines.saved) {
        const over = runs.filter(({ outcome, conversation = '' }) => !outcome && !this.runs.isBusy(conversation));
        for (const run of over.toReversed()) await this.conclude(routine.name, run).catch(console.error);
      }
    });
  }

  private async conclude(name: string, run: RecentRun): Promise<void> {
    const { conversation, isScheduled } = run;
    const events = conversation ? await this.store.conversations.events(conversation) : [];
    const ending = events.find((event) => event.type === 'run_ended')?.ending;
    const ended: RecentRun = { ...run, outcome: conversation ? 'stopped' : 'failed', ...(ending && outcomeOf(ending)) };
    const watch = isScheduled ? this.routines.find(name)?.watch : undefined;
    const check = watch && checkOf(watch, ended, events);
    // A check every few minutes would bury the user's own conversations. The one that found the watch broken stays.
    const hasOtherFailure = ended.outcome === 'failed' && (!watch || readingIn(events, watch) !== undefined);
    const isEvidence = hasOtherFailure || (ended.outcome === 'failed' && check?.news);
    const hasFiles = eventsOf(events, 'call_result').some(({ files }) => files?.length);
    const isUntouched = eventsOf(events, 'user_message').length === 1;
    const isDisposable = watch && !isEvidence && !hasFiles && isUntouched && !callRecords(events).some(effectOf);

    const kept = isDisposable ? { ...ended, conversation: undefined } : ended;
    await this.routines.change(
      name,
      (saved): Partial<SavedRoutine> => ({
        runs: saved.runs?.map((each) => (each.at === run.at && each.conversation === conversation ? kept : each)),
        watch:
          check && saved.watch?.value === check.watch.value ? { ...check.watch, rule: saved.watch.rule } : saved.watch,
      }),
    );
    if (check?.news) await notify('sectionWatches', name, check.news);
    if (isScheduled && hasOtherFailure)
      await notify('sectionRoutines', name, msg('scheduledRunFailed', ended.message ?? ''));
    // After a restart, a run works in a tab that the browser restored, which may be the user's own.
    if (conversation && isScheduled && isUntouched && !events.some(isRestart)) await this.closeTabs(conversation);
    if (conversation && isDisposable) await this.history.delete(conversation);
  }

  /** But for one that the user is looking at. */
  private async closeTabs(conversation: string): Promise<void> {
    const head = await this.store.conversations.head(conversation);
    const state = mainWorkspaceOf(head);
    const tabs = await existing(head.browserSession === this.browserSession ? (state?.tabs ?? []) : []);
    // Not awaited: a page that warns of unsaved work holds this up until the user answers.
    for (const { id, active } of tabs) if (id !== undefined && !active) browser.tabs.remove(id).catch(ignore);
  }
}

function outcomeOf(ending: Ending): Pick<RecentRun, 'outcome' | 'message'> {
  if (ending.reason === 'stopped') return { outcome: 'stopped' };
  if ('answer' in ending) return { outcome: 'done', message: shorten(ending.answer, LONGEST_MESSAGE) };
  return { outcome: 'failed', message: ending.localized ?? ending.message };
}

/** A check that the user stopped says nothing of the page. */
function checkOf(watch: Watch, { outcome, message, at }: RecentRun, events: JournalEvent[]): Check | undefined {
  const reading = readingIn(events, watch);
  if (reading) return afterReading(watch, reading, at);
  if (outcome === 'stopped') return undefined;
  return afterFailure(watch, (outcome === 'failed' && message) || msg('watchNotRead', watch.value), at);
}

const readingIn = (events: JournalEvent[], { value }: Watch) =>
  eventsOf(events, 'call_result')
    .flatMap(({ details }) => detailsOf(details, 'reading'))
    .findLast(({ name }) => name === value);
