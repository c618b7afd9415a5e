import { useState } from 'preact/hooks';
import { explain } from '../../utils/i18n/messages';
import { localize } from '../i18n';

export interface Action {
  /** Never rejects: resolves to whether the work succeeded, and keeps a failure's message in `error`. */
  run(work: () => Promise<unknown>): Promise<boolean>;
  pending: boolean;
  error: string | undefined;
}

/** Tracks work that the user set off, so that a view can show it pending or failed. */
export function useAction(): Action {
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  async function run(work: () => Promise<unknown>): Promise<boolean> {
    setPending(true);
    setError(undefined);
    try {
      await work();
      return true;
    } catch (failure) {
      setError(localize(explain(failure)));
      return false;
    } finally {
      setPending(false);
    }
  }

  return { run, pending, error };
}
