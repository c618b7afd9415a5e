// A task's calls, kept so that they can be played again with no model.
// Refs and ports differ from run to run, so a ref is kept as the control that it stood for, and an address as its path.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WrongCall } from '../../cli/common/flags';
import { messageOf } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import { MAIN_AGENT } from '../../utils/protocol/events';

const CONTROL = /\[([\w.-]+)\] ([\w-]+ "[^"\n]*")/g;
const REF_ARGUMENTS = ['ref', 'from', 'to', 'next'];
const ORIGIN = '{origin}';
/** How often a replay waits for a control that has not been shown yet, as on a slower machine. */
const MOST_WAITS = 5;

/** Each reply is a list of `[tool, arguments]`, or the text of an answer. */
const repliesSchema = z.array(z.union([z.string(), z.array(z.tuple([z.string(), z.unknown()]))]));

const fileOf = (folder, { id }) => join(folder, `${id}.json`);

/** The ref and the `role "name"` of each control in `text`, the newest first. */
function controlsIn(text) {
  const labels = new Map();
  for (const [, ref, label] of text.matchAll(CONTROL)) if (!labels.has(ref)) labels.set(ref, label);
  return [...labels].toReversed();
}

/** A name may hold a time or a count, which only matters when it tells two controls apart. */
function refsOf(control, controls) {
  const withoutNumbers = (label) => label.replace(/\d+/g, '');
  const exact = controls.filter(([, label]) => label === control);
  const alike = controls.filter(([, label]) => withoutNumbers(label) === withoutNumbers(control));
  return (exact.length > 0 ? exact : alike).map(([ref]) => ref);
}

/** The main agent's replies. A control is `{ control, older }`, where `older` counts newer ones of the same name. */
export function repliesIn(events, origin) {
  const replies = [];
  let shown = '';
  function toControl(key, value) {
    const controls = REF_ARGUMENTS.includes(key) ? controlsIn(shown) : [];
    const [ref, control] = controls.find(([ref]) => ref === String(value)) ?? [];
    return control ? { control, older: refsOf(control, controls).indexOf(ref) || undefined } : value;
  }
  function argumentsOf(call) {
    try {
      return JSON.parse(call.arguments.replaceAll(origin, ORIGIN), toControl);
    } catch {
      // A reply that cost the model a turn costs the replay one too.
      return call.arguments;
    }
  }
  for (const event of events.filter(({ agent }) => agent === MAIN_AGENT)) {
    if (event.type === 'note' || event.type === 'call_result') shown += `${event.text}\n`;
    if (event.type !== 'reply' || event.chosenBy !== 'model') continue;
    replies.push(event.calls.length > 0 ? event.calls.map((call) => [call.name, argumentsOf(call)]) : event.text);
  }
  return replies;
}

export function saveReplies(folder, task, replies) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(fileOf(folder, task), `${JSON.stringify(replies, null, 2)}\n`);
}

export function loadReplies(folder, task) {
  const file = fileOf(folder, task);
  if (!existsSync(file)) throw new WrongCall(`There is no ${file}. Choose the tasks that were saved with --only.`);
  try {
    return repliesSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    throw new WrongCall(`${file} holds no saved calls. ${messageOf(error)}`);
  }
}

/** A script for `serveModel` that gives these replies in turn. It asks a question, which fails the task, when it cannot go on. */
export function replayOf(replies, origin) {
  let [turn, waits, shown] = [0, 0, ''];
  const giveUp = (question) => ({ calls: [['ask_user', { question }]] });
  return (request) => {
    shown += `${request.news}\n`;
    const reply = replies[turn];
    if (reply === undefined) return giveUp('The saved calls have run out.');
    const controls = controlsIn(shown);
    let missing;
    const filled = JSON.stringify(reply, (_, value) => {
      const ref = value?.control ? refsOf(value.control, controls)[value.older ?? 0] : value;
      if (ref === undefined) missing ??= value?.control;
      return ref;
    });
    if (missing) {
      return waits++ < MOST_WAITS ? { calls: [['wait', { seconds: 2 }]] } : giveUp(`Where is the ${missing}?`);
    }
    [turn, waits] = [turn + 1, 0];
    return typeof reply === 'string' ? { say: reply } : { calls: JSON.parse(filled.replaceAll(ORIGIN, origin)) };
  };
}
