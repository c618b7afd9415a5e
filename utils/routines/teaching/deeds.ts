// From the recorder's log to steps.
import { isWebUrl } from '../../lib/addresses';
import type { FixedStep } from '../../protocol/routines';
import type { LogEntry } from '../../protocol/teaching';
import type { Deed } from '../assemble';
import type { Start } from '../logins';
import { pathPatternOf } from '../places';
import { type Act, completedBy, type EntryOf, type Localize, merge, stepsFor } from './acts';
import { steadyPartOf } from './statuses';

interface Tab {
  url?: string;
  /** The addresses that it has shown, up to the present one. */
  trail: string[];
  /** The addresses that it began to load since anything else happened. */
  asked: string[];
  isLeaving?: boolean;
  /** The user brought it into the recording. */
  isJoined?: boolean;
  /** A replay has this tab too by now. */
  isOpen?: boolean;
}

interface TaughtDeed extends Deed {
  tab: number;
  act?: Act;
  /** The pages that followed it, and what they said. */
  arrivals: string[];
  status?: string;
}

/** `gaps` has the pages that were reached in a way that the log does not show. */
export function deedsOf(log: LogEntry[], localize: Localize): { start?: Start; deeds: Deed[]; gaps: string[] } {
  const reader = new LogReader(localize);
  for (const entry of log) reader.read(entry);
  return { start: reader.start, deeds: withExpectations(reader.deeds), gaps: reader.gaps };
}

class LogReader {
  start: Start | undefined;
  readonly deeds: TaughtDeed[] = [];
  readonly gaps: string[] = [];
  private readonly tabs = new Map<number, Tab>();
  private current: number | undefined;

  constructor(private readonly localize: Localize) {}

  read(entry: LogEntry): void {
    const tab = this.tabs.get(entry.tab) ?? { trail: [], asked: [] };
    this.tabs.set(entry.tab, tab);
    this.current ??= entry.tab;
    const last = this.deeds.at(-1);
    if (entry.kind === 'joined') Object.assign(tab, { isJoined: true, url: entry.url });
    else if (entry.kind === 'asked') tab.asked.push(entry.url);
    else if (entry.kind === 'leaving') tab.isLeaving = true;
    else if (entry.kind === 'arrived') this.arrive(entry, tab);
    else if (entry.kind === 'moved') this.move(entry, tab);
    else if (entry.kind !== 'status') this.act(entry, tab);
    else if (last?.tab === entry.tab) last.status = entry.text;
  }

  private arrive({ tab: id, url, by, wasRedirected }: EntryOf<'arrived'>, tab: Tab): void {
    if (!isWebUrl(url)) return;
    const { isLeaving, trail } = tab;
    const isGap = trail.length > 0 && !isLeaving && by === 'link' && tab.asked.length === 0;
    // A page that sends its visitor on at once may be gone before its recorder starts.
    const asked = by === 'link' && !isGap ? tab.asked.at(-2) : (tab.asked.at(-1) ?? url);
    if (isGap) this.gaps.push(url);
    Object.assign(tab, { asked: [], isLeaving: false });
    const isByUser = trail.length > 0 && !isLeaving && asked !== undefined;
    if (!this.start || (isByUser && this.deeds.length === 0)) {
      // What the user opens before doing anything else is where the routine starts.
      this.start = { url: (this.start && asked) ?? url, wasRedirected: this.start ? false : wasRedirected };
      [this.current, tab.isOpen] = [id, true];
    } else if (isByUser) {
      const isBack = by === 'history' && trail.at(-2) === url;
      this.add(id, tab, { type: 'navigate', to: isBack ? 'back' : by === 'reload' ? by : asked });
      if (isBack) trail.length -= 2;
    }
    this.show(id, tab, url);
  }

  private move({ tab: id, url, by }: EntryOf<'moved'>, tab: Tab): void {
    if (by === 'back' || by === 'forward') this.add(id, tab, { type: 'navigate', to: by });
    this.show(id, tab, url);
    // A page rewrites its address when it likes, so neither address is sure to be where a step ends.
    const last = this.deeds.at(-1);
    if (by === 'replacing' && last?.tab === id && last.arrivals.length === 1) last.arrivals.pop();
  }

  private show(id: number, tab: Tab, url: string): void {
    if (tab.trail.at(-1) !== url) tab.trail.push(url);
    tab.url = url;
    tab.isOpen ||= !tab.isJoined;
    const last = this.deeds.at(-1);
    if (last?.tab !== id) return;
    last.to = url;
    last.arrivals.push(url);
  }

  private act(act: Act, tab: Tab): void {
    Object.assign(tab, { asked: [], isLeaving: false });
    if (act.kind === 'choose' && act.openedBy) {
      const opening = this.deeds.findLastIndex(
        (deed) => deed.act?.kind === 'click' && deed.act.target.ref === act.openedBy,
      );
      if (opening >= 0) this.deeds.length = opening;
    }
    let merged: Act = act;
    for (let last = this.deeds.at(-1); last?.act && last.tab === act.tab; last = this.deeds.at(-1)) {
      const both = last.from === last.to || last.act.kind === 'edit' ? merge(last.act, merged) : undefined;
      if (!both) break;
      merged = both;
      while (this.deeds.at(-1)?.act === last.act) this.deeds.pop();
    }
    const last = this.deeds.at(-1);
    const completed = last?.act && completedBy(last.act, merged);
    if (completed) Object.assign(last, { act: completed, step: stepsFor(completed, this.localize)[0] });
    for (const step of stepsFor(merged, this.localize)) {
      const secret = merged.kind === 'edit' ? merged.secret : undefined;
      this.add(act.tab, tab, step, { act: merged, secret, value: merged.kind === 'value' ? merged.value : undefined });
    }
  }

  private add(id: number, tab: Tab, step: FixedStep, rest: Partial<TaughtDeed> = {}): void {
    const url = tab.url ?? '';
    const place = { tab: id, from: url, to: url };
    if (id !== this.current) this.deeds.push({ ...place, step: this.turnTo(tab), arrivals: [] });
    this.current = id;
    this.deeds.push({ ...place, step, arrivals: [], ...rest });
  }

  private turnTo(tab: Tab): FixedStep {
    const { url = '', isOpen, isJoined } = tab;
    tab.isOpen = true;
    if (!isOpen && isJoined && isWebUrl(url)) return { type: 'tabs', action: 'open', url };
    // With two tabs there is only one other, and it may not have its address yet.
    const isOneOfMany = [...this.tabs.values()].filter((each) => each.isOpen).length > 2;
    return { type: 'tabs', action: 'switch', expect: isOneOfMany ? { path: pathPatternOf(url, []) } : undefined };
  }
}

function withExpectations(deeds: TaughtDeed[]): Deed[] {
  const typed = deeds.flatMap(({ act }) => (act?.kind === 'edit' || act?.kind === 'choose' ? act.value : []));
  const targets = deeds.map(({ act }) => (act && 'target' in act && act.target ? [act.target] : []));
  return deeds.map(({ step, from, to, secret, value, act, arrivals, status }, index) => {
    const paths = new Set(arrivals.map((url) => pathPatternOf(url, typed)));
    // A page that was passed on the way may be where a replay's step ends.
    const [path] = paths.size === 1 && step.type !== 'tabs' ? paths : [];
    const acts = act?.kind === 'click' || act?.kind === 'press';
    const text = acts && status ? steadyPartOf(status, typed, targets.slice(0, index + 1).flat()) : undefined;
    return { step: path || text ? { ...step, expect: { path, text } } : step, from, to, secret, value };
  });
}
