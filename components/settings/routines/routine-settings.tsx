import { Upload } from 'lucide-preact';
import { hostOf } from '../../../utils/lib/addresses';
import { Failure } from '../../../utils/lib/failure';
import { MAX_ROUTINE_LENGTH } from '../../../utils/protocol/routines';
import { savedRoutines, saveRoutine } from '../../client/routines';
import { Button } from '../../controls/button';
import { Disclosure } from '../../controls/disclosure';
import { FilePicker } from '../../controls/file-picker';
import { formatSize, joinFacts } from '../../format';
import { t } from '../../i18n';
import { useSave } from '../section';
import { RoutineDetails } from './details';
import { describeTriggers } from './triggers';
import './routine-settings.css';

async function importRoutine(file: File): Promise<void> {
  if (file.size > MAX_ROUTINE_LENGTH) throw new Failure(t('errorRoutineSize', formatSize(MAX_ROUTINE_LENGTH)));
  // The detector's tables are a megabyte, which the page need not load to open.
  const { decodeText } = await import('../../../utils/files/text');
  await saveRoutine(decodeText(new Uint8Array(await file.arrayBuffer())));
}

export function RoutineSettings() {
  const save = useSave();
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
      <div>
        <FilePicker accept=".json" onPick={([file]) => file && save(() => importRoutine(file))}>
          {(open) => (
            <Button icon={Upload} onClick={open}>
              {t('routineImport')}
            </Button>
          )}
        </FilePicker>
      </div>
    </>
  );
}
