// An editor may save minutes after the typing, at a beat of its own. What it sends then still gives away whose doing it is.
import type { Field } from '../../../protocol/intent';
import type { Action } from './causes';

const MOST_TEXTS = 50;
/** Fewer letters turn up in a request by chance. */
const SHORTEST_TEXT = 4;

interface Typed {
  action: Action;
  letters: string;
}

/** An editor stores a text with its own quotes, entities and spaces. */
const lettersOf = (text: string) => text.replace(/&#?\w+;|[^\p{L}\p{N}]/gu, '');

/** What actions have typed into the page, and no write has taken to the server yet. */
export class TypedTexts {
  private unsent: Typed[] = [];

  /** A document is often stored line by line, so the longest line stands for the text. */
  add(action: Action, text: string): void {
    const lines = text.split('\n').map(lettersOf);
    const letters = lines.reduce((longest, line) => (line.length > longest.length ? line : longest));
    if (letters.length >= SHORTEST_TEXT) this.unsent = [...this.unsent, { action, letters }].slice(-MOST_TEXTS);
  }

  typistOf(body: Field[]): Action | undefined {
    return this.carriedBy(body).at(-1)?.action;
  }

  forget(body: Field[]): void {
    const sent = this.carriedBy(body);
    this.unsent = this.unsent.filter((typed) => !sent.includes(typed));
  }

  private carriedBy(body: Field[]): Typed[] {
    if (this.unsent.length === 0) return [];
    const values = body.map(({ value }) => lettersOf(value));
    return this.unsent.filter(({ letters }) => values.some((value) => value.includes(letters)));
  }
}
