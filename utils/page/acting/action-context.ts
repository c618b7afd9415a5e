import { shorten } from '../../lib/text';
import type { Move } from '../../protocol/intent';
import type { ActionResult } from '../../protocol/page-acting';
import { describe } from '../dom/describe';
import { nameOf } from '../dom/names';
import type { Refs } from '../dom/refs';
import { roleOf } from '../dom/roles';
import { formatControl } from '../dom/wording';
import type { Dispatcher } from './dispatcher';
import { announceMoveFrom, focusHolder, hasMovedUnheard } from './input/focus';
import type { Pointer } from './input/pointer';

const LONGEST_MENTION = 80;

/** Speaks of elements by their refs. */
export class ElementNamer {
  private readonly mentioned = new Map<Element, string>();

  constructor(readonly refs: Refs) {}

  /** Names an element in a report. Call it before acting, which may change or remove the element. */
  mention(element: Element): string {
    const ref = this.refs.refOf(element);
    this.mentioned.set(element, ref);
    return formatControl(ref, roleOf(element), shorten(nameOf(element), LONGEST_MENTION), '');
  }

  /** The node that has taken the place of a mentioned element in a redraw, or else the element itself. */
  current(element: Element): Element {
    const ref = this.mentioned.get(element);
    return (!element.isConnected && ref && resolveIfThere(this.refs, ref)) || element;
  }

  describe(element: Element): string {
    return describe(element, this.refs);
  }
}

/** What one action works with. */
export class ActionContext extends ElementNamer {
  /** Reads the outcome as it is by now. */
  readAgain?: () => ActionResult;

  constructor(
    refs: Refs,
    readonly pointer: Pointer,
    private readonly dispatcher: Dispatcher,
  ) {
    super(refs);
  }

  /** Sends input, and leaves its consequences to come. */
  send<T>(events: () => T): T {
    return this.dispatcher.dispatch(events);
  }

  /** Sends input at once, and resolves when the page has finished reacting to it. */
  async play<T>(events: () => T): Promise<T> {
    const result = this.send(events);
    await this.settle();
    return result;
  }

  /** For a control that may show its new state only once its server has answered, which a card can delay. */
  provisionally(provisional: string, read: () => ActionResult): ActionResult {
    this.readAgain = read;
    return { ...read(), provisional };
  }

  async settle(): Promise<void> {
    const focused = focusHolder();
    await this.dispatcher.settle();
    // Widgets also move the focus from timers.
    if (!hasMovedUnheard(focused)) return;
    this.send(() => announceMoveFrom(focused));
    await this.dispatcher.settle();
  }
}

export const done = (report: string): ActionResult => ({ report, failed: false });
/** Done, with an effect that a view of the page may not show. */
export const effective = (report: string): ActionResult => ({ report, failed: false, hadEffect: true });
export const failed = (report: string, advice?: string): ActionResult => ({ report, advice, failed: true });

/** An action worked out against the page as it is now. The gate's facts and the prepared come from the same look. */
export interface PreparedAction {
  element: Element;
  move: Move;
  perform: Perform;
}

export type Perform = (context: ActionContext) => Promise<ActionResult>;

export function resolveIfThere(refs: Refs, ref: string): Element | undefined {
  try {
    return refs.resolve(ref);
  } catch {
    return undefined;
  }
}
