const CURRENCY = '(?:\\p{Sc}|\\b(?:USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR|BRL|kr|zł)|[元円원]|руб)';
const AMOUNT = '\\d(?:[\\d.,]*\\d)?(?: \\d{3}(?:[.,]\\d+)?)*';
const PRICE = new RegExp(`${CURRENCY} ?${AMOUNT}|${AMOUNT} ?${CURRENCY}(?! ?\\d)`, 'gu');

/** The amounts of money in a text. */
export const pricesIn = (text: string): string[] => text.match(PRICE) ?? [];
