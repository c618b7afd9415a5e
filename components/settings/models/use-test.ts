import { useEffect, useRef, useState } from 'preact/hooks';
import { explain } from '../../../utils/i18n/messages';
import type { Profile } from '../../../utils/protocol/profiles';
import type { UserText } from '../../../utils/protocol/user-text';
import { sendCommand } from '../../client/commands';

interface ProfileDraft {
  profile: Profile;
  key: string | undefined;
}

interface Trial {
  draft: string;
  verdict?: { ok: boolean; localized: UserText };
}

/** Tests a model. A verdict holds for the very values that were tested, also if they change while the test runs. */
export function useTest(draft: ProfileDraft) {
  const [trial, setTrial] = useState<Trial>();
  const latest = useRef('');
  latest.current = JSON.stringify(draft);
  useEffect(
    () => () => {
      latest.current = '';
    },
    [],
  );
  const isCurrent = trial?.draft === latest.current;

  /** Resolves with whether the model works, and the form is still open and holds what was tested. */
  async function test(): Promise<boolean> {
    const tested = latest.current;
    setTrial({ draft: tested });
    const verdict = await sendCommand('testProfile', draft).catch((error) => ({
      ok: false,
      localized: explain(error),
    }));
    setTrial((now) => (now?.draft === tested ? { draft: tested, verdict } : now));
    return verdict.ok && latest.current === tested;
  }

  return { test, isTesting: isCurrent && !trial.verdict, verdict: isCurrent ? trial.verdict : undefined };
}
