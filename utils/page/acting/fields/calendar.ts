// Works a month grid as a person does: read its heading, page to the month, click the day.
import { holds, matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { valueOfField } from '../../dom/state';
import { isText } from '../../dom/tree';
import type { ActionContext } from '../action-context';
import { aimAt } from '../aim';
import type { Day, Month } from '../values/dates';
import { pageDates } from './native-picker';
import type { Popup } from './popup';

const MOST_TURNS = 150;
const SHORTEST_MONTH = 28;
const BACK = /prev|back|left|earlier|zurück|précédent|anterior|предыд|上|前|이전|^[‹<«←]$/i;
const FORWARD = /next|forward|right|later|weiter|nächst|suivant|siguiente|próximo|следующ|下|次|다음|^[›>»→]$/i;
const BY_YEAR = /year|super|jahr|année|año|год|年|^[«»]$/i;

/** False if the popup is no calendar, or will not turn to that month. */
export async function pickDay(wanted: Day, popup: Popup, context: ActionContext): Promise<boolean> {
  const click = (element: Element) => {
    const spot = aimAt(element, context);
    return context.play(() => context.pointer.click(spot));
  };
  for (let turns = 0, lastDistance = Number.POSITIVE_INFINITY; turns < MOST_TURNS; turns++) {
    const parts = popup.parts();
    const days = daysIn(parts);
    const head = parts.slice(0, days[0] ? parts.indexOf(days[0]) : 0);
    const shown = monthIn(head);
    if (!shown) return false;
    const distance = (wanted.year - shown.year) * 12 + wanted.month - shown.month;
    const target = distance === 0 ? days[wanted.day - 1] : turnerIn(parts, distance);
    if (!target || Math.abs(distance) >= lastDistance) return false;
    await click(target);
    if (distance === 0) return true;
    lastDistance = Math.abs(distance);
  }
  return false;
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
