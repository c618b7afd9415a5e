import type { Box } from '../../protocol/page-reading';
import { saysLoading } from '../dom/loading';

/** An element that is listed with a ref. */
export interface Mark {
  element: Element;
  kind: 'control' | 'container' | 'dialog' | 'scrollable' | 'table' | 'list' | 'canvas';
}

export interface Line {
  /** Raw page text and marks, in reading order. */
  parts: (string | Mark)[];
  /** The box that the line begins in. */
  block: Element;
  inView: boolean;
  /** From 1 to 6, or 0 for what is not a heading. */
  level: number;
  /** The bullet or number drawn before it. */
  bullet: string;
  /** The part of its text that stands for a spinner. */
  spinner?: string;
  /** The frame that the line stands for, and the part of the screen that its ancestors leave it. */
  frame?: { element: Element; clip: Box };
}

/** Gathers text and marks into lines. */
export class Lines {
  readonly all: Line[] = [];
  /** For the next line that begins. */
  bullet = '';
  private open: Line | undefined;

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  add(part: string | Mark, where: { block: Element; level: number }, inView: boolean): Line {
    if (!this.open) {
      this.open = { parts: [], block: where.block, level: where.level, inView, bullet: this.bullet };
      this.bullet = '';
      this.all.push(this.open);
    }
    const { parts } = this.open;
    const last = parts[parts.length - 1];
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else parts.push(part);
    this.open.inView ||= inView;
    return this.open;
  }

  addAlone(part: string | Mark, block: Element, inView: boolean): Line {
    this.end();
    const line = this.add(part, { block, level: 0 }, inView);
    this.end();
    return line;
  }

  /** Keeps what follows apart from what came before, without beginning a line. */
  space(): void {
    if (this.open) this.add(' ', this.open, false);
  }

  end(): void {
    this.open = undefined;
  }
}

export const marksIn = (lines: Line[]): Mark[] =>
  lines.flatMap((line) => line.parts.filter((part) => typeof part !== 'string'));

/** Whether it stands for content that is yet to come. */
export const showsLoading = ({ parts: [text, another], spinner }: Line): boolean => {
  if (typeof text !== 'string' || another) return false;
  // Beside other words, a spinner is the state of a job that runs.
  const words = text
    .replace(spinner ?? '', '')
    .replaceAll('|', '')
    .trim();
  return words === '' ? spinner !== undefined : saysLoading(words);
};
