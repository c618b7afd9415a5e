// Works a month grid as a person does: read its heading, page to the month, click the day.

import { holds, matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { valueOfField } from '../../dom/state';
import { isText } from '../../dom/tree';
import type { ActionContext } from '../action-context';
import { clickOn } from '../aim';
import { announceChoice, isTextInput } from '../input/editing';
import type { Day, Month } from '../values/dates';
import { pageDates } from './native-picker';
import type { Popup } from './popup';
import { enter, typeOver } from './typing';

const MOST_TURNS = 150;
/** A list of years may reach only ten each way, and is drawn anew after each choice. */
const MOST_JUMPS = 20;
const SHORTEST_MONTH = 28;
const BACK = /prev|back|left|earlier|zurück|précédent|anterior|предыд|上|前|이전|^[‹<«←]$/i;
const FORWARD = /next|forward|right|later|weiter|nächst|suivant|siguiente|próximo|следующ|下|次|다음|^[›>»→]$/i;
const BY_YEAR = /year|super|jahr|année|año|год|年|^[«»]$/i;

/** False if the popup is no calendar, or will not turn to that month. */
export async function pickDay(wanted: Day, popup: Popup, context: ActionContext): Promise<boolean> {
  for (let turns = 0, jumps = 0, lastDistance = Number.POSITIVE_INFINITY; turns < MOST_TURNS; turns++) {
    const parts = popup.parts();
    const days = daysIn(parts);
    const head = parts.slice(0, days[0] ? parts.indexOf(days[0]) : 0);
    const shown = monthIn(head);
    if (!shown) return false;
    const distance = (wanted.year - shown.year) * 12 + wanted.month - shown.month;
    if (distance !== 0 && jumps < MOST_JUMPS && (await jumpToward(wanted, shown, head, context))) {
      jumps++;
      continue;
    }
    const target = distance === 0 ? days[wanted.day - 1] : turnerIn(parts, distance);
    if (!target || Math.abs(distance) >= lastDistance) return false;
    await clickOn(target, context);
    if (distance === 0) return true;
    lastDistance = Math.abs(distance);
  }
  return false;
}

/** Uses the heading's own fields for the year and the month. False if none of them leads any nearer. */
async function jumpToward(wanted: Month, shown: Month, head: Element[], context: ActionContext): Promise<boolean> {
  const options = head
    .flatMap((part) => (part instanceof HTMLSelectElement ? [...part.options] : []))
    .filter(({ disabled }) => !disabled);
  const gap = ({ label }: HTMLOptionElement) =>
    Math.abs(Number(label.match(/\d{4}/)?.[0] ?? Number.POSITIVE_INFINITY) - wanted.year);
  const [year] = options
    .filter((option) => gap(option) < Math.abs(shown.year - wanted.year))
    .sort((a, b) => gap(a) - gap(b));
  const isWanted = ({ label, index, parentElement }: HTMLOptionElement) =>
    !/\d{4}/.test(label) &&
    (parentElement?.childElementCount === 12 ? index + 1 : pageDates().month(`${label} ${wanted.year}`)?.month) ===
      wanted.month;
  const option = year ?? (shown.month === wanted.month ? undefined : options.find(isWanted));
  const select = option?.closest('select');
  if (option && select) {
    await context.play(() => announceChoice(Object.assign(select, { selectedIndex: option.index })));
    return true;
  }
  const field = head.find((part) => isTextInput(part) && part.value === String(shown.year));
  if (!field || shown.year === wanted.year) return false;
  await typeOver(await enter(field, context), String(wanted.year), context);
  return true;
}

const ownText = (element: Element) =>
  [...element.childNodes]
    .map((node) => (isText(node) ? node.data : ''))
    .join('')
    .trim();

/** The first run of cells that counts from 1 through a whole month. */
function daysIn(parts: Element[]): Element[] {
  let days: Element[] = [];
  for (const part of parts) {
    const number = Number(ownText(part).match(/^\d{1,2}$/)?.[0]);
    if (number === days.length + 1) days.push(part);
    else if (number === 1 && days.length >= SHORTEST_MONTH) break;
    else if (number === 1) days = [part];
  }
  return days.length >= SHORTEST_MONTH ? days : [];
}

function monthIn(head: Element[]): Month | undefined {
  const words = head.map((part) => (matches(part, 'input, select') ? valueOfField(part) : ownText(part))).join(' ');
  // The days of the month before come between the heading and the first.
  return pageDates().month(words.replace(/(?: +[23]\d)+ *$/, ''));
}

/** The arrow that turns toward a month `distance` away: by a year if there is one and that is not too far. */
function turnerIn(parts: Element[], distance: number): Element | undefined {
  const [toward, away] = distance < 0 ? [BACK, FORWARD] : [FORWARD, BACK];
  const cluesOf = (part: Element) => [nameOf(part), part.getAttribute('class') ?? ''];
  const isSmall = (part: Element) => part.getBoundingClientRect().width < 100 && !/^\d+$/.test(part.textContent.trim());
  const arrows = parts.filter(
    (part) => isSmall(part) && cluesOf(part).some((clue) => toward.test(clue) && !away.test(clue)),
  );
  const outermost = arrows.filter((arrow) => !arrows.some((other) => other !== arrow && holds(other, arrow)));
  const single = outermost.filter((arrow) => !cluesOf(arrow).some((clue) => BY_YEAR.test(clue)));
  const yearly = outermost.find((arrow) => !single.includes(arrow));
  return (Math.abs(distance) >= 12 && yearly) || single[0];
}
