import { Upload } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { hostOf } from '../../../utils/lib/addresses';
import { Failure } from '../../../utils/lib/failure';
import { openPanel } from '../../../utils/lib/side-panel';
import { MAX_ROUTINE_LENGTH } from '../../../utils/protocol/routines';
import type { RoutineDraft } from '../../../utils/protocol/teaching';
import { importRoutine } from '../../../utils/routines/teaching/import';
import { savedRoutines, saveRoutine } from '../../client/routines';
import { Button } from '../../controls/button';
import { Disclosure } from '../../controls/disclosure';
import { FilePicker } from '../../controls/file-picker';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { formatSize, joinFacts } from '../../format';
import { localize, t } from '../../i18n';
import { RoutineEditor } from '../../routines/editor/editor';
import { useSave } from '../section';
import { RoutineDetails } from './details';
import { describeTriggers } from './triggers';
import './routine-settings.css';

async function readDraft(file: File): Promise<RoutineDraft> {
  if (file.size > MAX_ROUTINE_LENGTH) throw new Failure(t('errorRoutineSize', formatSize(MAX_ROUTINE_LENGTH)));
  // The detector's tables are a megabyte, which the page need not load to open.
  const { decodeText } = await import('../../../utils/files/text');
  const taken = savedRoutines.value.map(({ routine }) => routine.name);
  return importRoutine(decodeText(new Uint8Array(await file.arrayBuffer())), taken, localize);
}

/** A file that needs no word from the user is saved at once. Any other opens in the editor. */
function Import() {
  const save = useSave();
  const { run, error } = useAction();
  const [draft, setDraft] = useState<RoutineDraft>();
  const close = () => setDraft(undefined);

  async function take(file: File): Promise<void> {
    const read = await readDraft(file);
    if (read.notes.length > 0) setDraft(read);
    else await save(() => saveRoutine(JSON.stringify(read.routine)));
  }

  if (draft) return <RoutineEditor {...draft} revealPanel={openPanel} onSaved={close} onCancel={close} />;
  return (
    <>
      <div>
        <FilePicker accept=".json" onPick={([file]) => file && run(() => take(file))}>
          {(open) => (
            <Button icon={Upload} onClick={open}>
              {t('routineImport')}
            </Button>
          )}
        </FilePicker>
      </div>
      <Notice tone="error">{error}</Notice>
    </>
  );
}

export function RoutineSettings() {
  return (
    <>
      <p class="hint">{t('routinesHint')}</p>
      <ul class="entries">
        {savedRoutines.value.map((saved) => {
          const { name, description, url } = saved.routine;
          const summary = (
            <span>
              <strong>/{name}</strong>
              <span class="hint">{joinFacts(description ?? hostOf(url), describeTriggers(saved))}</span>
            </span>
          );
          return (
            <li key={name} class="routine">
              <Disclosure summary={summary}>
                <RoutineDetails saved={saved} />
              </Disclosure>
            </li>
          );
        })}
      </ul>
      <Import />
    </>
  );
}
