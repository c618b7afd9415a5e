export const withoutRefs = (text) => text.replace(/\[[\w.-]+\] /g, '');

/** Every part of the whole page. */
export async function readAll(run) {
  const parts = [await run.call('read_page', { scope: 'page' })];
  for (let cursor = cursorIn(parts[0]); cursor; cursor = cursorIn(parts.at(-1))) {
    parts.push(await run.call('read_page', { cursor }));
  }
  return parts;
}

const cursorIn = (text) => text.match(/cursor: "([^"]+)"/)?.[1];
