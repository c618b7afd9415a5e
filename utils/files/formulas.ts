// Which cells a spreadsheet would run.

/** What turns text after a sign into a formula that does something. Amounts, phone numbers and list items have none. */
const FORMULA_PARTS = [
  // A function call. Spreadsheets allow space before its bracket.
  /^\P{L}*\p{L}.*\(/su,
  // Another program, file or sheet.
  /[|\\[]|!\S|'\s*[!#]/,
  // Arithmetic. A hyphen or a slash is more likely part of a phone number.
  /=|\d[+*^&]\S/,
];

export function isFormula(cell: string): boolean {
  // East Asian spreadsheets take full-width signs too.
  const text = cell.normalize('NFKC');
  if (/^(?:[\t\r]|\s*=)/.test(text)) return true;
  return /^\s*[+\-@]/.test(text) && FORMULA_PARTS.some((part) => part.test(text));
}
