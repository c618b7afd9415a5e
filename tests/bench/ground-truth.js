// What is on a page according to Chromium itself, which shares no code with the extension's reading.
import { sum, tokensIn } from './numbers.js';

const CONTROL_ROLES = new Set(
  'button checkbox combobox link listbox menuitem radio searchbox slider spinbutton switch tab textbox'.split(' '),
);
/** A link that fills one of these is the same control to a person. */
const ITEM_ROLES = new Set(['menuitem', 'tab']);
/** Long names are shortened, so only their start is compared. */
const NAME_START = 40;
/** Spacing and punctuation differ with how a snapshot lays text out. */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const keyOf = (role, name) => `${role} ${lettersOf(name).slice(0, NAME_START)}`;

/** `page` is Playwright's. */
export async function groundTruthOf(page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const all = nodes.filter((node) => !node.ignored && CONTROL_ROLES.has(node.role?.value));
  const named = all.filter((node) => node.name?.value.trim());
  const items = new Map(named.filter(({ role }) => ITEM_ROLES.has(role.value)).map((item) => [item.nodeId, item]));
  const fillsItem = ({ parentId, name }) => items.get(parentId)?.name.value.trim() === name.value.trim();
  const controls = named.filter((node) => !fillsItem(node)).map((node) => keyOf(node.role.value, node.name.value));
  const marks = sum(controls.map((_, index) => tokensIn(`[${index + 1}]`)));
  // biome-ignore lint/performance/useDomNodeTextContent: the floor is the text as it is drawn
  const floor = tokensIn(await page.evaluate(() => document.body.innerText)) + marks;
  const withRoles = floor + sum(controls.map((key) => tokensIn(` ${key.split(' ')[0]} "`) + 1));
  return { controls, floor, withRoles, texts: await page.evaluate(drawnTexts) };
}

/** Runs in the page. An intersection observer knows what clipping and overflow leave of an element. */
async function drawnTexts() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const { width, height, right, bottom } = range.getBoundingClientRect();
    const isDrawn = parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (data.trim() && isDrawn && width * height > 4 && right > 0 && bottom > 0) texts.push({ data, parentElement });
  }
  if (texts.length === 0) return [];
  const entries = await new Promise((resolve) => {
    const observer = new IntersectionObserver(resolve, { rootMargin: '1000000px' });
    for (const { parentElement } of texts) observer.observe(parentElement);
  });
  const shown = entries.filter(({ intersectionRect: { width, height } }) => width * height > 4);
  const unclipped = new Set(shown.map(({ target }) => target));
  return texts.filter(({ parentElement }) => unclipped.has(parentElement)).map(({ data }) => data);
}

/** The controls that a snapshot lacks. Each listed control accounts for one. */
export function missedControls({ controls }, snapshot) {
  const listed = new Map();
  for (const [, role, name] of snapshot.matchAll(/\[[\w.-]+\] (\w+) "([^"]*)"/g)) {
    listed.set(keyOf(role, name), (listed.get(keyOf(role, name)) ?? 0) + 1);
  }
  return controls.filter((key) => {
    const count = listed.get(key) ?? 0;
    listed.set(key, count - 1);
    return count <= 0;
  });
}

export function lostTexts({ texts }, snapshot) {
  const letters = lettersOf(snapshot);
  return texts.filter((text) => !letters.includes(lettersOf(text)));
}
