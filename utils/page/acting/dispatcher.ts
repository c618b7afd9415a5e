/** How an action's input reaches the probe, which attributes to the action whatever that input starts. */
export interface Dispatcher {
  /** Runs `events` at once. All synthetic input goes through here. */
  dispatch<T>(events: () => T): T;
  /** Resolves when what the input so far has started (requests, short timers, transitions) is over. */
  settle(): Promise<void>;
}

/** What an action has to say for itself once it has read the page back. */
export interface ActionResult {
  report: string;
  failed: boolean;
}
