import { waitFor } from './wait.js';

/** One conversation, in which the test plays both the model and the user. */
export class Run {
  #errand;
  #approvesAll;
  /** The ids of the calls in the latest reply. */
  #callIds = [];

  constructor(errand, { conversation, task, page, tabId, approveAll }) {
    this.#errand = errand;
    this.#approvesAll = approveAll;
    Object.assign(this, { conversation, task, page, tabId });
  }

  /** The journal so far. */
  get events() {
    return this.conversation.events;
  }

  eventsOf(type) {
    return this.events.filter((event) => event.type === type);
  }

  /** Every card raised so far, open or closed. */
  get cards() {
    return this.eventsOf('card_raised').map(({ card }) => card);
  }

  /** The latest request that the model got. */
  get request() {
    return this.#errand.model.requests.findLast((request) => this.#owns(request));
  }

  /** What the model was shown last: at first the task and the page's view. */
  get view() {
    return this.request.news;
  }

  ref(role, name, which) {
    return this.request.ref(role, name, which);
  }

  /** The model makes one call. Gives the result that it got or, if a card came first, a line that shows the card. */
  call(name, args) {
    return this.reply({ calls: [[name, args]] });
  }

  /** The model gives any reply (see `serveModel`). Gives what `call` gives, for the last of its calls. */
  async reply(reply) {
    await this.settle();
    const request = this.#waitingRequest();
    if (!request) throw new Error(`The model is not being asked. ${this.#state()}`);
    this.#callIds = request.reply(reply);
    return this.settle();
  }

  /** The results of the latest reply's calls, in order. */
  get results() {
    const journalled = (id) => this.eventsOf('call_result').find(({ call }) => call === id)?.text;
    return this.#callIds.map((id) => this.request.resultOf(id) ?? journalled(id));
  }

  /** Waits until it is the test's move: the model is asked, a card is open, or the run has ended. */
  async settle() {
    const { conversation } = this;
    await this.until(() => this.#isAsking() || conversation.openCards.length > 0 || conversation.ending);
    const [open] = conversation.openCards;
    if (open?.card.kind === 'approval' && this.#approvesAll) return this.approve();
    return this.results.at(-1) ?? this.#state();
  }

  /** Waits for an open card. */
  async card() {
    return (await this.#openCard()).card;
  }

  /** Answers the open card. Gives what `call` gives. */
  async answer(answer) {
    const { id } = await this.#openCard();
    await this.conversation.answer(id, answer);
    await this.until(() => this.conversation.openCards.every((card) => card.id !== id));
    return this.settle();
  }

  approve(wider) {
    return this.answer({ choice: 'approve', ...wider });
  }

  deny(instruction) {
    return this.answer({ choice: 'deny', instruction });
  }

  /** The user writes again: a follow-up, or a message to the active run. */
  async send(text, params) {
    const before = this.events.length;
    const { ending, id } = this.conversation;
    await this.#errand.command('send', { conversation: id, tabId: this.tabId, text, ...params });
    if (!ending) return;
    await this.until(() => this.eventsOf('run_started').some(({ seq }) => seq >= before));
    await this.settle();
  }

  async finish(answer = 'Done.') {
    await this.call('finish', { answer });
    return this.ended();
  }

  async stop() {
    await this.conversation.stop();
    return this.ended();
  }

  /** Waits for the run's ending. */
  ended() {
    return this.until(() => this.conversation.ending);
  }

  /** Waits until no write that the run caused can still be held. */
  async idle() {
    await this.until(() => !this.conversation.live.busy);
  }

  until(check) {
    return waitFor(check, () => `${check}\n${this.#state()}`);
  }

  #openCard() {
    return this.until(() => this.conversation.openCards[0]);
  }

  #waitingRequest() {
    return [...this.#errand.model.waiting].find((request) => this.#owns(request));
  }

  /** The journal reaches us by another road than the request, so wait until it has caught up. */
  #isAsking() {
    const request = this.#waitingRequest();
    if (!request || this.events.length === 0) return false;
    const journalled = new Set(this.eventsOf('call_result').map(({ call }) => call));
    return this.#callIds.every((id) => journalled.has(id) || request.resultOf(id) === undefined);
  }

  /** A delegate's request names no task, so a request is ours unless it names only another run's. */
  #owns({ text }) {
    return text.includes(this.task) || !this.#errand.runs.some(({ task }) => text.includes(task));
  }

  #state() {
    const { openCards, ending } = this.conversation;
    if (openCards.length > 0) return `A card is waiting: ${JSON.stringify(openCards[0].card)}`;
    if (ending) return `The run has ended: ${JSON.stringify(ending)}`;
    return `The run is active. Its last event: ${JSON.stringify(this.events.at(-1))}`;
  }
}
