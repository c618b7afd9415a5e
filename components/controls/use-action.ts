import { useEffect, useState } from 'preact/hooks';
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

/** What `load` gives: undefined at first, and loaded again when one of `inputs` changes. Its action shows a failure. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): [Value | undefined, Action] {
  const [value, setValue] = useState<Value>();
  const action = useAction();
  useEffect(() => void action.run(async () => setValue(await load())), inputs);
  return [value, action];
}
