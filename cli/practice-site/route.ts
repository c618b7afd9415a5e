import type { Html } from './html';
import type { State } from './state';

export type Outcome =
  | { title: string; content: Html }
  /** After a write: where to go, and what to say there. */
  | { redirect: string; notice: string }
  | { json: unknown };

/** `fields` holds the query of a GET or the form of a POST. No outcome means that there is no such thing. */
type Route = (state: State, fields: Record<string, string | undefined>) => Outcome | undefined;

/** Keyed by method and path: `GET /inbox`. */
export type Routes = Record<string, Route>;
