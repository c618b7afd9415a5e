/** Puts lines together from a stream's pieces. */
export class LineReader {
  private rest = '';

  constructor(private readonly longest = Number.POSITIVE_INFINITY) {}

  /** Gives the lines that this piece completes. Throws once a line is too long. */
  add(piece: string): string[] {
    const [first = '', ...others] = piece.split('\n');
    const lines = [this.rest + first, ...others];
    if (lines.some(({ length }) => length > this.longest)) throw new RangeError('The line is too long.');
    this.rest = lines.pop() ?? '';
    return lines;
  }
}

/** Cuts a text into pieces of at most `longest` code units, never within a character. */
export function* piecesOf(text: string, longest: number): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const last = start + longest - 1;
    const end = (text.codePointAt(last) ?? 0) > 0xffff ? last : last + 1;
    yield text.slice(start, end);
    start = end;
  }
}
