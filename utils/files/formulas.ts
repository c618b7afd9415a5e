// Which cells a spreadsheet would run.

/** What turns text after a sign into a formula that does something. Amounts, phone numbers and list items have none. */
const FORMULA_PARTS = [
  // A function call.
  /^\P{L}*\p{L}(?:.*\S)?\(/su,
  // Spreadsheets allow space before its bracket. A remark in brackets has words, and names no cell or quoted text.
  /^\P{L}*\p{L}.*\s\((?:[^\p{L})]*(?:\)|$)|[^)]*(?:["($:]|\b[a-z]{1,3}\d))/isu,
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
