// Pages import this, so it uses no library.

/** At most `most` characters, the last of them an ellipsis if any were cut. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const kept = text.slice(0, most - 1).toWellFormed();
  return `${kept.trimEnd()}…`;
}

/** Shortened, and on one line. */
export const brief = (text: string, most: number): string => shorten(text.replace(/\s+/g, ' ').trim(), most);

/** Undefined unless `text` is JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
