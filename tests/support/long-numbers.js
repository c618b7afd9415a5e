/** Returns a function that gives random digits, the same ones for the same seed. */
export function seededDigits(seed) {
  let state = seed;
  const digit = () => {
    state = (state * 48271) % 2147483647;
    return state % 10;
  };
  return (length) => Array.from({ length }, digit).join('');
}

/** Appends the digit that makes a number pass the Luhn check. */
export function withCheckDigit(start) {
  const doubled = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
  const sum = [...start].reverse().reduce((total, digit, place) => total + (place % 2 ? +digit : doubled[digit]), 0);
  return `${start}${(10 - (sum % 10)) % 10}`;
}
