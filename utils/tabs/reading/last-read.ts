import type { Navigation, RefDigests } from '../../protocol/page-reading';

/** A tab's text, with that of its frames in place. */
export interface PageView {
  url: string;
  title: string;
  document: string;
  lines: string[];
  /** Lines beyond the view: all of them if `isWhole`, else only messages and dialogs. */
  beyond: string[];
  isWhole: boolean;
  /** How many lines stand for content that is yet to come. */
  placeholders: number;
  outline: string[];
  extent: string;
  scroll: string;
  tabId: number;
  /** That of the top frame. */
  refDigests: RefDigests;
  /** As the model last saw it, which may be before it scrolled away. */
  navigation: Navigation;
}

/** A text that is handed out in parts. */
export interface LongText {
  id: string;
  url: string;
  text: string;
}

export interface Pdf {
  url: string;
  document: string;
  /** The lines of each page. */
  pages: string[][];
}

/** What one agent was last given. Losing it costs a fresh view, and nothing else. */
export interface LastRead {
  view?: PageView;
  long?: LongText;
  pdf?: Pdf;
}
