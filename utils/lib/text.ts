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

/** An id of 16 digits or more would lose its last ones as a number, and so comes as text. */
export function parseJsonExactly(json: string): unknown {
  const parsed = parseJson(json);
  if (parsed === undefined || !/\d{16}/.test(json)) return parsed;
  const quoted = (token: string) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);
  return parseJson(json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, quoted));
}

/** Drops the characters with which a page could make its text read in another order than it has. */
export function inOrder(text: string): string {
  return text.replace(/[\u202A-\u202E\u2066-\u2069]/g, '');
}

export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
