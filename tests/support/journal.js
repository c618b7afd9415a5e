// Writes journals by hand, for views of what a scripted run reaches only slowly.
import { randomUUID } from 'node:crypto';
import { eventSchema, JOURNAL_VERSION, MAIN_AGENT } from '../../utils/protocol/events';
import { limitsSchema } from '../../utils/protocol/settings';

/** Gives each entry its envelope, a second after the one before, and checks it against the format. */
export function journalOf(...entries) {
  const conversation = randomUUID();
  return entries.flat(2).map((entry, seq) => {
    return eventSchema.parse({ v: JOURNAL_VERSION, conversation, seq, at: seq * 1000, agent: MAIN_AGENT, ...entry });
  });
}

export const message = (text) => ({ type: 'user_message', text, files: [] });

export function start(task) {
  const page = { url: 'https://shop.example/', title: 'Shop' };
  const run = { model: 'scripted', mode: 'normal', limits: limitsSchema.parse({}), allowedSites: [] };
  return [{ type: 'run_started', ...page, ...run }, message(task)];
}

export function reply(id, name, args = {}, rest = {}) {
  const calls = [{ id, name, arguments: JSON.stringify(args) }];
  return { type: 'reply', chosenBy: 'model', seen: 0, text: '', calls, ms: 500, ...rest };
}

export function clickOn(name, surroundings = '') {
  const target = { ref: 'e1', role: 'button', name, surroundings };
  return { kind: 'act', moves: [{ gesture: 'activate', target, url: 'https://shop.example/', hints: '', prices: [] }] };
}

export function decided(call, intent, risk = 'act', verdict = 'allowed') {
  return { type: 'call_decided', call, intent, risk, verdict };
}

export const dispatched = (call) => ({ type: 'call_dispatched', call });
export const result = (call, status = 'ok', rest = {}) => ({
  type: 'call_result',
  call,
  status,
  text: status,
  ...rest,
});

/** A whole step that needed no approval. */
export function step(id, name, args, intent = { kind: 'read' }) {
  return [reply(id, name, args), decided(id, intent), dispatched(id), result(id)];
}

export function approvalCard(id, call, intent) {
  const card = { kind: 'approval', site: 'shop.example', intent, concerns: ['delete'], offers: [] };
  return { type: 'card_raised', id, call, card };
}

export const closed = (id, choice) => ({ type: 'card_closed', id, answer: { choice } });
export const finished = (answer) => ({ type: 'run_ended', ending: { reason: 'finished', answer, outcome: 'done' } });

export function byDelegate(agent, ...entries) {
  return entries.flat().map((entry) => ({ ...entry, agent, parent: MAIN_AGENT }));
}

/** A finished conversation, as a backup holds it, whose last event was at `at`. */
export function pastConversation(task, { answer = 'Done.', steps = [], at = Date.now() } = {}) {
  const events = journalOf(start(task), steps, finished(answer));
  const offset = at - events.at(-1).at;
  const timed = events.map((event) => ({ ...event, at: event.at + offset }));
  return {
    title: task,
    events: timed.map((event) => (event.type === 'reply' ? { ...event, seen: event.seq } : event)),
  };
}
