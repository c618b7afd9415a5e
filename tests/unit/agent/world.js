// The real loop, gate, cards and limits around a pretend page, model and disk, with a background that can die.
import { askModel } from '../../../utils/agent/ask-model';
import { runAgent } from '../../../utils/agent/loop';
import { failingInARow, goingInCircles } from '../../../utils/agent/progress-conditions';
import { RunLimits } from '../../../utils/agent/run-limits';
import { conditionsFor } from '../../../utils/agent/stop-conditions';
import { Conversation } from '../../../utils/host/conversations/conversation';
import { RunGate } from '../../../utils/host/runs/gate';
import { z } from '../../../utils/lib/zod';
import { eventSchema } from '../../../utils/protocol/events';
import { settingsSchema } from '../../../utils/protocol/settings';
import { finish } from '../../../utils/tools/finish';
import { act, move, SHOP } from '../safety/facts.js';

const forever = () => new Promise(() => {});
const FINISH = [['finish', { answer: 'Done.' }]];

export class World {
  disk = [];
  /** The presses that reached the page. */
  effects = [];
  prompts = [];
  spent = 0;
  /** Counts every moment at which the background could die. */
  moment = 0;

  /**
   * `replies`: lists of `[tool, arguments]`, or a function that gives one; `finish` follows the last.
   * `answers`: to cards in turn, or 'stop'; then denials. `crashes`: moments. `diskFull(event)`: fails that write.
   */
  constructor({
    replies,
    answers = [],
    crashes = [],
    limits = {},
    usage = {},
    diskFull = () => false,
    secrets = [],
    tools = [],
  }) {
    Object.assign(this, { replies: [...replies], answers: [...answers], crashes, diskFull, secrets, tools });
    this.usage = { input: 100, cached: 0, output: 10, ...usage };
    this.settings = settingsSchema.parse({ limits });
  }

  eventsOf(type) {
    return this.disk.filter((event) => event.type === type);
  }

  get statuses() {
    return this.eventsOf('call_result').map(({ status }) => status);
  }

  /** Runs to an ending, through as many crashes as there are. */
  async run() {
    while (true) {
      const ending = await new Promise((resolve, reject) => this.#boot(resolve).then(resolve, reject));
      if (ending) return ending;
    }
  }

  async #boot(onCrash) {
    let dead = false;
    const mayCrash = () => {
      dead ||= this.crashes.includes(this.moment++);
      if (dead) onCrash();
      return dead && forever();
    };
    const append = async (events) => {
      await mayCrash();
      if (events.some(this.diskFull)) throw new Error('QuotaExceededError');
      this.disk.push(...events.map((event) => eventSchema.parse(event)));
      await mayCrash();
    };
    const spend = { add: (dollars) => Object.assign(this, { spent: this.spent + dollars }) };
    const store = { conversations: { append }, secrets: { current: this.secrets }, spend };
    const conversation = new Conversation('c', structuredClone(this.disk), store);
    const cards = conversation.cards;
    const controller = new AbortController();
    this.say = (text) => conversation.append([{ type: 'user_message', text, files: [] }]);
    if (this.disk.length === 0) await this.#start(conversation);

    const answerCard = (id) =>
      setImmediate(() => {
        if (dead || !cards.waiting().some((card) => card.id === id)) return;
        const answer = this.answers.shift() ?? { choice: 'deny' };
        if (answer === 'stop') controller.abort();
        else cards.answer(id, answer).catch(() => cards.answer(id, { choice: 'deny' }));
      });
    for (const { id } of cards.waiting()) answerCard(id);
    conversation.follow(({ event }) => event?.type === 'card_raised' && answerCard(event.id));

    const conditions = conditionsFor(this.settings.limits, () => this.spent);
    const limits = new RunLimits([...conditions, failingInARow, goingInCircles], cards, controller.signal);
    const { journal } = conversation;
    const agent = { instructions: '', specs: [], tools: [this.#press(mayCrash), finish, ...this.tools] };
    const model = { name: 'scripted', contextWindow: 1e6, reply: (prompt) => this.#reply(prompt) };
    const modelRun = { journal, model, signal: controller.signal, agent: () => agent, onProgress() {} };
    return runAgent({
      driver: {
        tools: () => agent.tools,
        isReadOnly: () => false,
        propose: () => askModel(modelRun),
        conclude: (ending) => ending,
      },
      journal,
      gate: new RunGate({
        settings: { current: this.settings },
        consultGuardrails: () => true,
        onGrant() {},
        watchPage() {},
      }),
      cards,
      signal: controller.signal,
      limits,
      checkpoint: () => limits.beforeStep(journal),
    }).catch((error) => (controller.signal.aborted ? { reason: 'stopped' } : Promise.reject(error)));
  }

  #start(conversation) {
    const { mode, limits } = this.settings;
    return conversation.append([
      { type: 'run_started', url: SHOP, title: '', model: 'scripted', mode, limits, allowedSites: [] },
      { type: 'user_message', text: 'Tidy up', files: [] },
    ]);
  }

  async #reply(prompt) {
    this.prompts.push(prompt);
    const next = this.replies.shift() ?? FINISH;
    const calls = (typeof next === 'function' ? await next(this) : next).map(([name, args]) => {
      return { id: 'same', name, arguments: typeof args === 'string' ? args : JSON.stringify(args) };
    });
    return { text: 'Hm.', calls, usage: this.usage };
  }

  /** Presses the button of that name. "Broken" fails, "Next" navigates, and "Back" only reads, but once. */
  #press(mayCrash) {
    const run = (name) => async (call) => {
      await mayCrash();
      this.effects.push({ name, call: call.id });
      await mayCrash();
      return { text: `Pressed ${name}.`, failed: name === 'Broken', navigated: name === 'Next', url: SHOP };
    };
    const plan = ({ name }) => ({
      intent: name === 'Back' ? { kind: 'read' } : act(move(name)),
      once: name === 'Back',
      run: run(name),
    });
    return { name: 'press', description: '', parameters: z.object({ name: z.string() }), plan };
  }
}

export const press = (...names) => names.map((name) => ['press', { name }]);
