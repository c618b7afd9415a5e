/** Undefined if `read` throws, as it does on a window of another origin. */
export function unlessThrown<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Reports an error as the browser does that of a callback, so that the next one still runs. */
export function reportingErrors(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}
