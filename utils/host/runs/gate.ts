import type { Gate, Run } from '../../agent/run';
import type { Effect } from '../../agent/tool';
import { Denied } from '../../agent/tool';
import { msg, sentences } from '../../i18n/messages';
import { modeOf } from '../../journal/runs';
import type { Closing } from '../../protocol/cards';
import type { Call, EventOf } from '../../protocol/events';
import type { Intent } from '../../protocol/intent';
import type { Settings } from '../../protocol/settings';
import type { UserText } from '../../protocol/user-text';
import { type Judgement, judge } from '../../safety/judge';
import { procedureOf } from '../../safety/rate';
import { objectionToCall } from '../../safety/rules';
import type { StoredRecord } from '../../store/record';

type Verdict = EventOf<'call_decided'>['verdict'];

export interface GateParts {
  settings: Pick<StoredRecord<Settings>, 'current' | 'update'>;
  /** Waits for the model guardrails' verdicts. Resolves false if one could not be read. */
  consultGuardrails(intent: Intent): Promise<boolean>;
  /** The set of granted sites may have grown. */
  onGrant(): Promise<void>;
  /** Calls back when the page that this agent works in is gone. Returns a function that stops watching. */
  watchPage(run: Run, onGone: () => void): () => void;
}

/** Stands before every effect, whoever proposed it. `judge` holds the policy; this asks the user and keeps the record. */
export class RunGate implements Gate {
  constructor(private readonly parts: GateParts) {}

  screen(call: Call): void {
    const objection = objectionToCall(call, this.parts.settings.current.guardrails);
    if (objection) throw new Denied(objection);
  }

  async clear(run: Run, call: string, effect: Effect): Promise<boolean> {
    const { intent } = effect;
    const judgement = await this.judge(run, call, intent);
    const { risk, refusal, concerns, covered } = judgement;
    const decide = (verdict: Verdict) =>
      run.journal.append({
        type: 'call_decided',
        call,
        intent,
        risk,
        verdict,
        ...(covered?.counted && { counted: covered.counted }),
      });

    if (refusal) {
      await decide('refused');
      throw new Denied(sentences(msg('stepRefused'), refusal));
    }
    if (concerns.length === 0 || covered) {
      await decide(covered ? 'covered' : 'allowed');
    } else {
      const answer = await this.ask(run, call, effect, judgement);
      await decide(answer.choice === 'approve' ? 'approved' : 'denied');
      if (answer.choice !== 'approve') throw new Denied(denial(answer));
      await this.remember(answer.remember, judgement.site, intent);
    }
    if (intent.kind === 'navigate' || concerns.includes('new-site')) await this.parts.onGrant();
    return risk === 'destructive' && !covered?.checksWrites;
  }

  private async judge(run: Run, call: string, intent: Intent): Promise<Judgement> {
    const isSure = await this.parts.consultGuardrails(intent);
    run.signal.throwIfAborted();
    const settings = this.parts.settings.current;
    const { mode } = settings;
    if (mode !== modeOf(run.journal.events)) await run.journal.append({ type: 'mode_changed', mode });
    const readOnly = run.driver.isReadOnly?.() ?? false;
    const judgement = judge(intent, { events: run.journal.events, settings, call, readOnly });
    return isSure ? judgement : { ...judgement, concerns: [...judgement.concerns, 'guardrail'], covered: undefined };
  }

  private async ask(run: Run, call: string, effect: Effect, judgement: Judgement) {
    const { site, concerns, offers, cause, isAutosave } = judgement;
    // The outline is a courtesy: a page that has gone must not cost the user their card.
    const highlight = (on: boolean) => effect.highlight?.(on).catch(() => undefined);
    const gone = new AbortController();
    const unwatch = effect.intent.kind === 'act' ? this.parts.watchPage(run, () => gone.abort()) : undefined;
    await highlight(true);
    try {
      const card = { kind: 'approval', site, intent: effect.intent, concerns, offers, cause, isAutosave } as const;
      return await run.cards.ask(run.journal, card, AbortSignal.any([run.signal, gone.signal]), call);
    } finally {
      unwatch?.();
      await highlight(false);
    }
  }

  private async remember(choice: 'always' | 'reads' | undefined, site: string, intent: Intent): Promise<void> {
    const add = (list: 'grantedSites' | 'readingEndpoints', item: string) =>
      this.parts.settings.update((settings) => ({ ...settings, [list]: [...new Set([...settings[list], item])] }));
    if (choice === 'always') await add('grantedSites', site);
    if (choice === 'reads' && intent.kind === 'request') await add('readingEndpoints', procedureOf(intent.request));
  }
}

function denial(answer: Closing): UserText {
  if (answer.choice !== 'deny') return msg('cardExpired');
  const instruction = answer.instruction?.trim();
  if (instruction) return msg('deniedSaying', instruction);
  return msg('stepDenied');
}
