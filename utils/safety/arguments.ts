/** The texts in a call's arguments, refs aside, with JSON's escapes undone so that none can hide a word. */
export function stringsIn(json: string): string[] {
  const strings: string[] = [];
  try {
    JSON.parse(json, (key, value: unknown) => {
      if (typeof value === 'string' && key !== 'ref') strings.push(value);
      return value;
    });
  } catch {
    // Arguments that are not JSON never reached a page.
  }
  return strings;
}
