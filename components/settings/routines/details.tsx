import { Download, Pencil, Play, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Failure } from '../../../utils/lib/failure';
import { openPanel } from '../../../utils/lib/side-panel';
import { MAX_FILE_BYTES } from '../../../utils/protocol/blobs';
import type { Routine, SavedRoutine } from '../../../utils/protocol/routines';
import { sendCommand } from '../../client/commands';
import { encodeFile, offerDownload } from '../../client/files';
import { useWindowId } from '../../client/window';
import { Button } from '../../controls/button';
import { Confirm } from '../../controls/confirm';
import { TextField } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { formatMoment, formatSize } from '../../format';
import { localize, t } from '../../i18n';
import { Outline } from '../../routines/outline';
import { fileTextOf, RoutineForm } from '../../routines/routine-form';
import { Triggers } from './triggers';

export function RoutineDetails({ saved }: { saved: SavedRoutine }) {
  const { routine, last } = saved;
  const [isEditing, setEditing] = useState(false);
  const windowId = useWindowId();
  const stopEditing = () => setEditing(false);
  if (isEditing)
    return <RoutineForm routine={routine} replaces={routine.name} onSaved={stopEditing} onCancel={stopEditing} />;
  if (windowId === undefined) return null;
  return (
    <div class="stack">
      <div>
        <p class="hint">{t('routineStartsAt', routine.url)}</p>
        <Outline steps={routine.steps} />
      </div>
      <FileActions routine={routine} onEdit={() => setEditing(true)} />
      <RunForm routine={routine} windowId={windowId} />
      <Triggers saved={saved} />
      {last && <LastRun last={last} windowId={windowId} />}
    </div>
  );
}

function FileActions({ routine, onEdit }: { routine: Routine; onEdit(): void }) {
  const [isDeleting, setDeleting] = useState(false);
  const { run, error } = useAction();
  const { name } = routine;
  return (
    <div class="row">
      <Button icon={Pencil} onClick={onEdit}>
        {t('routineEdit')}
      </Button>
      <Button icon={Download} onClick={() => offerDownload(`${name}.json`, new Blob([fileTextOf(routine)]))}>
        {t('routineExport')}
      </Button>
      <Button icon={Trash2} onClick={() => setDeleting(true)}>
        {t('delete')}
      </Button>
      {isDeleting && (
        <Confirm
          label={t('deleteForGood')}
          onConfirm={() => run(() => sendCommand('deleteRoutine', { name }))}
          onClose={() => setDeleting(false)}
        >
          {t('routineDeleteAsk')}
        </Confirm>
      )}
      <Notice tone="error">{error}</Notice>
    </div>
  );
}

async function start(routine: Routine, fields: FormData): Promise<void> {
  const file = fields.get('csv');
  const hasFile = file instanceof File && file.name !== '';
  if (hasFile && file.size > MAX_FILE_BYTES)
    throw new Failure(t('errorFileSize', file.name, formatSize(MAX_FILE_BYTES)));
  const values = routine.inputs.map(({ name }) => [name, String(fields.get(`input-${name}`))]);
  const inputs = Object.fromEntries(values.filter(([, value]) => value));
  await sendCommand('runRoutine', {
    json: JSON.stringify(routine),
    inputs,
    csv: hasFile ? await encodeFile(file) : undefined,
  });
}

function RunForm({ routine, windowId }: { routine: Routine; windowId: number }) {
  const { run, pending, error } = useAction();

  function submit(event: Event, form: HTMLFormElement): void {
    event.preventDefault();
    void run(() => Promise.all([openPanel(windowId), start(routine, new FormData(form))]));
  }

  return (
    <form class="stack routine-part" onSubmit={(event) => submit(event, event.currentTarget)}>
      {routine.inputs.length > 0 && (
        <>
          <div class="row">
            {routine.inputs.map((input) => (
              <TextField key={input.name} name={`input-${input.name}`} label={input.name} placeholder={input.default} />
            ))}
          </div>
          <TextField
            type="file"
            name="csv"
            accept=".csv,.tsv,.txt"
            label={t('routineCsv')}
            hint={t('routineCsvHint')}
          />
        </>
      )}
      <Notice tone="error">{error}</Notice>
      <div>
        <Button type="submit" look="primary" icon={Play} disabled={pending}>
          {t('routineRun')}
        </Button>
      </div>
    </form>
  );
}

function LastRun({ last, windowId }: { last: NonNullable<SavedRoutine['last']>; windowId: number }) {
  const { run, error } = useAction();
  const { at, conversation } = last;
  if (!conversation)
    return <Notice tone="error">{t('routineDidNotStart', formatMoment(at), localize(last.error ?? ''))}</Notice>;
  const show = () => Promise.all([openPanel(windowId), sendCommand('showConversation', { windowId, conversation })]);
  return (
    <div>
      <button type="button" class="link" onClick={() => run(show)}>
        {t('routineShowLast', formatMoment(at))}
      </button>
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
