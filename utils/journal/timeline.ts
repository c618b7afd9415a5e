// The conversation as a person reads it: their messages, the work between them, and how each run ended.
import { type EventOf, type JournalEvent, MAIN_AGENT } from '../protocol/events';
import { type CallRecord, callRecords } from './call-records';
import type { Activity, Delegate, TimelineStep } from './steps';

export interface Work {
  kind: 'work';
  key: string;
  activities: Activity[];
}

export interface RunEnd {
  kind: 'end';
  key: string;
  event: EventOf<'run_ended'>;
  /** The run's events, and its steps with those of its delegates. */
  events: JournalEvent[];
  steps: TimelineStep[];
}

export interface UserMessage {
  kind: 'message';
  key: string;
  event: EventOf<'user_message'>;
  /** The message started a routine. */
  startsRoutine: boolean;
}

export type Block = UserMessage | Work | RunEnd;

export function timelineOf(events: readonly JournalEvent[]): Block[] {
  const timeline = new Timeline(callRecords(events).values());
  for (const event of events) timeline.add(event);
  return timeline.blocks;
}

class Timeline {
  readonly blocks: Block[] = [];
  private run: Pick<RunEnd, 'events' | 'steps'> = { events: [], steps: [] };
  /** By agent and call id. Some servers reuse ids, so the latest call wins. */
  private readonly steps = new Map<string, TimelineStep>();
  private readonly delegates = new Map<string, Delegate>();
  /** By agent. */
  private readonly views = new Map<string, string>();

  /** `records` are used up in order, a reply's calls at a time. */
  constructor(private readonly records: Iterator<CallRecord, undefined>) {}

  add(event: JournalEvent): void {
    if (event.type === 'run_started') this.run = { events: [], steps: [] };
    this.run.events.push(event);
    if (event.type === 'call_result' || (event.type === 'note' && event.source === 'page'))
      this.views.set(event.agent, event.text);
    const key = String(event.seq);
    switch (event.type) {
      case 'user_message':
        this.blocks.push({
          kind: 'message',
          key,
          event,
          startsRoutine: this.run.events.at(-2)?.type === 'routine_started',
        });
        break;
      case 'reply':
        this.addReply(event);
        break;
      case 'compacted':
        this.addActivity(event, { kind: 'compaction', key, text: event.summary });
        break;
      case 'handed_off':
        this.addActivity(event, { kind: 'handoff', key, text: event.summary, to: event.to });
        break;
      case 'agent_started':
        this.startDelegate(event);
        break;
      case 'agent_ended':
        this.endDelegate(event);
        break;
      case 'run_ended':
        this.blocks.push({ kind: 'end', key, event, ...this.run });
        break;
    }
  }

  private addActivity({ agent }: JournalEvent, activity: Activity): void {
    const latest = this.blocks.at(-1);
    const delegate = this.delegates.get(agent);
    if (delegate) delegate.activities.push(activity);
    else if (latest?.kind === 'work') latest.activities.push(activity);
    else this.blocks.push({ kind: 'work', key: activity.key, activities: [activity] });
  }

  private addReply(reply: EventOf<'reply'>): void {
    const { seq, text, calls, ms, usage } = reply;
    // Without calls the text is the answer, which the ending carries.
    if (text.trim() && calls.length > 0) this.addActivity(reply, { kind: 'comment', key: String(seq), text });
    for (const index of calls.keys()) {
      const record = this.records.next().value;
      if (!record) return;
      const step: TimelineStep = {
        kind: 'step',
        key: `${seq}.${index}`,
        ...record,
        choice: index === 0 ? { ms, usage } : undefined,
        saw: reply.chosenBy === 'model' ? this.views.get(reply.agent) : undefined,
        delegates: [],
      };
      this.steps.set(`${reply.agent} ${record.call.id}`, step);
      this.run.steps.push(step);
      this.addActivity(reply, step);
    }
  }

  private startDelegate({ agent, parent = MAIN_AGENT, call, task, kind }: EventOf<'agent_started'>): void {
    const delegate = { agent, task, kind, activities: [] };
    this.delegates.set(agent, delegate);
    this.steps.get(`${parent} ${call}`)?.delegates.push(delegate);
  }

  private endDelegate({ agent, ending }: EventOf<'agent_ended'>): void {
    const delegate = this.delegates.get(agent);
    if (delegate) delegate.ending = ending;
  }
}
