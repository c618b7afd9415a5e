/** How an action's input reaches the probe, which attributes to the action whatever that input starts. */
export interface Dispatcher {
  /** Runs `events` at once. All synthetic input goes through here. */
  dispatch<T>(events: () => T): T;
  /** Resolves when what the input so far has started (requests, short timers, transitions) is over. */
  settle(): Promise<void>;
}
