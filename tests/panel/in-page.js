// These run in the panel's page, so each stands alone. Times are in milliseconds.

/** Times from the page's start: until it is usable, and until it holds the whole journal. */
export async function watchOpening() {
  const times = { stall: 0 };
  for (let last = performance.now(); !times.whole; ) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    if (times.shown) times.stall = Math.max(times.stall, now - last);
    else if (document.querySelector('#task') && document.querySelector('.welcome, .ending')) times.shown = now;
    if (times.shown && times.shown < now && !document.querySelector('[aria-busy=true]')) times.whole = now;
    last = now;
  }
  return times;
}

/** Times from an input to the frame that shows its effect. */
export async function use() {
  const find = (selector) => document.querySelector(selector);
  async function timeOf(work, isDone) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    work();
    do await new Promise(requestAnimationFrame);
    while (!isDone());
    return performance.now() - start;
  }
  function type(box, text) {
    box.value = text;
    box.dispatchEvent(new Event('input', { bubbles: true }));
  }
  const toggleHistory = () => find('header [aria-pressed]').click();
  const verdict = () => find('.history [role=status]')?.textContent;

  const text = String(Math.random());
  const key = await timeOf(
    () => type(find('#task'), text),
    () => find('.task-box').dataset.text === text,
  );
  const history = await timeOf(toggleHistory, verdict);
  const before = verdict();
  const search = await timeOf(
    () => type(find('.history input'), 'number 77'),
    () => verdict() !== before,
  );
  await timeOf(toggleHistory, () => find('#task'));
  return { key, history, search };
}

/** `ms` resolves with the longest gap between frames until the text is shown. */
export function watchForText(text) {
  async function longestGap() {
    let longest = 0;
    for (let last = performance.now(); !document.querySelector('.timeline')?.textContent.includes(text); ) {
      await new Promise(requestAnimationFrame);
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }
    return longest;
  }
  return { ms: longestGap() };
}
