// The conversation as a person reads it: their messages, the work between them, and how each run ended.
import { type EventOf, type JournalEvent, MAIN_AGENT } from '../protocol/events';
import type { Intent, Move } from '../protocol/intent';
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
  const timeline = new Timeline();
  for (const event of events) timeline.add(event);
  return timeline.blocks;
}

function isSamePlan(one: Intent, other: Intent): boolean {
  if (one.kind !== 'act' || other.kind !== 'act') return false;
  const outline = (moves: Move[]) => moves.map(({ gesture, target }) => `${gesture} ${target.ref}`).join();
  return outline(one.moves) === outline(other.moves);
}

class Timeline {
  readonly blocks: Block[] = [];
  private run: Pick<RunEnd, 'events' | 'steps'> = { events: [], steps: [] };
  /** By agent and call id. Some servers reuse ids, so the latest call wins. */
  private readonly steps = new Map<string, TimelineStep>();
  private readonly stepsByCard = new Map<string, TimelineStep>();
  private readonly delegates = new Map<string, Delegate>();
  /** By agent. */
  private readonly sights = new Map<string, string>();

  add(event: JournalEvent): void {
    if (event.type === 'run_started') this.run = { events: [], steps: [] };
    this.run.events.push(event);
    if (event.type === 'call_result' || (event.type === 'note' && event.source === 'page'))
      this.sights.set(event.agent, event.text);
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
      case 'card_closed':
        this.closeCard(event);
        break;
      case 'run_ended':
        this.blocks.push({ kind: 'end', key, event, ...this.run });
        break;
      default:
        this.advanceStep(event);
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
    for (const [index, call] of calls.entries()) {
      const step: TimelineStep = {
        kind: 'step',
        key: `${seq}.${index}`,
        call,
        origin: reply,
        choice: index === 0 ? { ms, usage } : undefined,
        saw: reply.chosenBy === 'model' ? this.sights.get(reply.agent) : undefined,
        decisions: [],
        waitedMs: 0,
        cards: [],
        delegates: [],
      };
      this.steps.set(`${reply.agent} ${call.id}`, step);
      this.run.steps.push(step);
      this.addActivity(reply, step);
    }
  }

  private advanceStep(event: JournalEvent): void {
    const step = 'call' in event && this.steps.get(`${event.agent} ${event.call}`);
    if (!step) return;
    if (event.type === 'call_dispatched') step.dispatchedAt ??= event.at;
    if (event.type === 'call_result') step.result = event;
    if (event.type === 'call_decided') {
      // A page that changed under a plan has it decided again, and the first was never carried out.
      const previous = step.decisions.at(-1);
      if (previous && isSamePlan(previous.intent, event.intent)) step.decisions.pop();
      step.decisions.push(event);
    }
    if (event.type === 'card_raised') {
      step.cards.push({ raised: event });
      this.stepsByCard.set(event.id, step);
    }
  }

  private closeCard({ id, answer, at }: EventOf<'card_closed'>): void {
    const step = this.stepsByCard.get(id);
    const card = step?.cards.find(({ raised }) => raised.id === id);
    if (!step || !card) return;
    card.answer = answer;
    if (step.dispatchedAt !== undefined && !step.result) step.waitedMs += at - card.raised.at;
  }

  private startDelegate({ agent, parent = MAIN_AGENT, call, task }: EventOf<'agent_started'>): void {
    const delegate = { agent, task, activities: [] };
    this.delegates.set(agent, delegate);
    this.steps.get(`${parent} ${call}`)?.delegates.push(delegate);
  }

  private endDelegate({ agent, ending }: EventOf<'agent_ended'>): void {
    const delegate = this.delegates.get(agent);
    if (delegate) delegate.ending = ending;
  }
}
