import { Check } from 'lucide-preact';
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { type MessageKey, t } from '../i18n';

const SAVED_MS = 2500;

type Save = (work: () => Promise<unknown>) => Promise<boolean>;

const Saving = createContext<Save>(async () => false);

/** Runs a change, and has the surrounding section say whether it was saved. */
export function useSave(): Save {
  return useContext(Saving);
}

export function Section({ title, children }: { title: MessageKey; children: ComponentChildren }) {
  const { run, error } = useAction();
  const [savedAt, setSavedAt] = useState<number>();

  useEffect(() => {
    const timer = setTimeout(() => setSavedAt(undefined), SAVED_MS);
    return () => clearTimeout(timer);
  }, [savedAt]);

  async function save(work: () => Promise<unknown>): Promise<boolean> {
    const isSaved = await run(work);
    setSavedAt(isSaved ? Date.now() : undefined);
    return isSaved;
  }

  return (
    <section id={title} class="section" aria-label={t(title)}>
      <header>
        <h2>{t(title)}</h2>
        <span class="saved" role="status">
          {savedAt && (
            <>
              <Check />
              {t('saved')}
            </>
          )}
        </span>
      </header>
      <div class="stack">
        <Saving.Provider value={save}>{children}</Saving.Provider>
        <Notice tone="error">{error}</Notice>
      </div>
    </section>
  );
}
