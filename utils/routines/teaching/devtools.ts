// Takes over a recording of Chrome DevTools' Recorder: https://github.com/puppeteer/replay/blob/main/src/Schema.ts

import { checkFile } from '../../files/json';
import { type MessageKey, msg, UserFailure } from '../../i18n/messages';
import { isWebUrl } from '../../lib/addresses';
import { isRecord } from '../../lib/text';
import { z } from '../../lib/zod';
import { ANY_CONTROL, ANY_FIELD } from '../../protocol/any-role';
import type { Place } from '../../protocol/routines';
import type { RoutineDraft } from '../../protocol/teaching';
import type { UserText } from '../../protocol/user-text';
import { maskCardNumbers } from '../../safety/secrets/card-numbers';
import { secretKindOf, withoutCredentials } from '../../safety/secrets/recognise';
import { assemble, type Deed } from '../assemble';
import { nameFrom } from '../names';
import { pathPatternOf } from '../places';
import { handOverOf, type Localize } from './acts';

const MAX_DEPTH = 12;
const MAIN_TAB = 'main';
const MODIFIERS = ['Control', 'Alt', 'Shift', 'Meta'];
/** These set up the test browser or follow from other steps, so a routine loses nothing without them. */
const NEEDLESS = ['setViewport', 'emulateNetworkConditions', 'scroll', 'keyUp', 'close'];
const MOVING_KEYS = /^(?:ArrowDown|ArrowUp|(?:Shift\+)?Tab)$/;
const COMMAND_KEYS = /^(?:Enter|Escape|F\d+|(?:Control|Meta|Alt)\+(?:Enter|s))$/;

const addressSchema = z.string().transform((url) => (isWebUrl(url) ? withoutCredentials(url) : url));

const flowStepSchema = z.object({
  type: z.string(),
  /** The tab: `main`, or another's address. */
  target: z.string().default(MAIN_TAB),
  /** Alternatives. One that is a list goes from an ancestor down to the element. */
  selectors: z.array(z.union([z.string(), z.array(z.string())])).default([]),
  url: addressSchema.default(''),
  value: z.string().default(''),
  key: z.string().default(''),
  button: z.string().optional(),
  visible: z.boolean().optional(),
  operator: z.string().optional(),
  count: z.number().optional(),
  assertedEvents: z.array(z.object({ url: addressSchema.optional() })).default([]),
});
type FlowStep = z.infer<typeof flowStepSchema>;

const flowSchema = z.object({ title: z.string(), steps: z.array(flowStepSchema) });

export const isDevToolsRecording = (data: unknown): boolean =>
  isRecord(data) && 'title' in data && !('version' in data);

export function fromDevTools(data: unknown, localize: Localize): RoutineDraft {
  const { title, steps } = checkFile('recording', data, flowSchema, MAX_DEPTH);
  const opening = steps.find(({ type, url }) => type === 'navigate' && isWebUrl(url));
  if (!opening) throw new UserFailure(msg('importNoAddress'));
  const typed = steps.map(({ value }) => value);
  const notes: UserText[] = [];
  const deeds: Deed[] = [];
  const held = new Set<string>();
  let [here, tab] = [landingOf(opening) ?? opening.url, opening.target];

  for (const [index, flowStep] of steps.entries()) {
    const { type, key, target } = flowStep;
    if (MODIFIERS.includes(key)) held[type === 'keyDown' ? 'add' : 'delete'](key);
    if (index <= steps.indexOf(opening) || NEEDLESS.includes(type) || isPartOfAnother(steps, index)) continue;
    const taken =
      type === 'keyDown' ? pressOf([...held, key].join('+'), steps.slice(index)) : takeOver(flowStep, localize);
    if (typeof taken === 'string') notes.push(msg('importLeftOut', index + 1, type, msg(taken)));
    if (typeof taken !== 'object') continue;
    // Another tab is named by its address, which changes as it is used.
    if ((target === MAIN_TAB) !== (tab === MAIN_TAB))
      deeds.push({ step: { type: 'tabs', action: 'switch' }, from: here, to: here });
    const [from, landing] = [here, landingOf(flowStep)];
    [here, tab] = [landing ?? here, target];
    const expect = landing ? { path: pathPatternOf(landing, typed) } : undefined;
    deeds.push({ ...taken, step: { ...taken.step, expect }, from, to: here });
  }
  if (deeds.length === 0) throw new UserFailure(msg('importNoSteps'));
  const start = { url: opening.url, wasRedirected: landingOf(opening) === opening.url ? false : undefined };
  return { routine: assemble(deeds, { name: nameFrom(title), start }), notes };
}

const landingOf = ({ assertedEvents }: FlowStep) => assertedEvents.find(({ url = '' }) => isWebUrl(url))?.url;

/** A click into a field, and each value that it had on the way, are part of its last change. */
function isPartOfAnother(steps: FlowStep[], index: number): boolean {
  const { type = '', selectors = [] } = steps[index] ?? {};
  const isEditingKey = ({ type, key }: FlowStep) => type.startsWith('key') && !COMMAND_KEYS.test(key);
  const next = steps.slice(index + 1).find((step) => !isEditingKey(step));
  const paths = new Set(selectors.map(String).filter((selector) => !selector.startsWith('text/')));
  const isSameField = next?.type === 'change' && next.selectors.some((selector) => paths.has(String(selector)));
  return isSameField && ['click', 'doubleClick', 'change'].includes(type);
}

/** Keys that only edit are part of a field's last change. Those that move matter if Enter follows. */
function pressOf(keys: string, fromHere: FlowStep[]): Pick<Deed, 'step'> | undefined {
  const next = fromHere.find(({ type, key }) => type !== 'keyUp' && !MOVING_KEYS.test(key) && !MODIFIERS.includes(key));
  const matters = COMMAND_KEYS.test(keys) || (MOVING_KEYS.test(keys) && next?.key === 'Enter');
  return matters ? { step: { type: 'press', keys } } : undefined;
}

/** A message says why it cannot be taken over. */
function takeOver(flowStep: FlowStep, localize: Localize): Pick<Deed, 'step' | 'secret'> | MessageKey {
  const { type, url, value, button, selectors } = flowStep;
  if (type === 'navigate') return isWebUrl(url) ? { step: { type, to: url } } : 'importNotWeb';
  if (!['click', 'doubleClick', 'hover', 'change', 'waitForElement'].includes(type)) return 'importUnsupported';
  const target = placeOf(flowStep);
  if (!target) return 'importNoName';
  if (type === 'waitForElement') {
    const awaitsAbsence = flowStep.visible === false || flowStep.count === 0 || flowStep.operator === '<=';
    return awaitsAbsence ? 'importUnsupported' : { step: { type: 'wait', text: target.name } };
  }
  if (type !== 'change') {
    const how =
      type === 'hover' ? type : type === 'doubleClick' ? 'double' : button === 'secondary' ? 'right' : undefined;
    return { step: { type: 'click', target, how } };
  }
  // The Recorder keeps a password as it was typed.
  const label = [target.name, ...selectors.flat().map(ownPartOf)].join(' ');
  const labelled = `${target.name}: ${value}`;
  const secret = secretKindOf({ label }) ?? (maskCardNumbers(labelled) === labelled ? undefined : 'card');
  return { step: secret ? handOverOf(target, localize) : { type: 'fill', fields: [{ target, value }] }, secret };
}

/** What a CSS or XPath selector says of the element itself, and not of the form around it. */
const ownPartOf = (selector: string): string =>
  selector.startsWith('text/') ? '' : (selector.split(/[/>]/).at(-1) ?? '');

/** A routine knows a control by its words. The `text/` selector of a field is its value, and names nothing. */
function placeOf({ type, selectors }: FlowStep): Place | undefined {
  const paths = selectors.map((selector) => [selector].flat());
  // A nameless icon is given as a path from the control that it is in.
  const labels = paths.flatMap((path) => path.toReversed()).flatMap((part) => ariaLabelIn(part) ?? []);
  const text = type === 'change' ? undefined : paths.flat().find((part) => part.startsWith('text/'));
  const { name = text?.slice('text/'.length).trim(), role = undefined } = labels[0] ?? {};
  if (!name) return undefined;
  return { role: type === 'change' ? ANY_FIELD : (role ?? ANY_CONTROL), name };
}

function ariaLabelIn(selector: string): { name: string; role?: string } | undefined {
  const [, written = '', role] = /^aria\/(.*?)(?:\[role="(\w+)"\])?$/s.exec(selector) ?? [];
  const name = written.replace(/\p{Co}/gu, '').trim();
  return name ? { name, role: role === 'button' || role === 'link' ? role : undefined } : undefined;
}
