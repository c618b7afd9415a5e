import { Download, Pencil, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { openPanel } from '../../../utils/lib/side-panel';
import type { Routine, SavedRoutine } from '../../../utils/protocol/routines';
import { sendCommand } from '../../client/commands';
import { offerDownload } from '../../client/files';
import { Button } from '../../controls/button';
import { useDeletion } from '../../controls/confirm';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { t } from '../../i18n';
import { fileTextOf, RoutineEditor } from '../../routines/editor/editor';
import { Outline } from '../../routines/outline';
import { Triggers } from './triggers';

export function RoutineDetails({ saved }: { saved: SavedRoutine }) {
  const { routine } = saved;
  const [isEditing, setEditing] = useState(false);
  const stopEditing = () => setEditing(false);
  if (isEditing)
    return (
      <RoutineEditor
        routine={routine}
        replaces={routine.name}
        revealPanel={openPanel}
        onSaved={stopEditing}
        onCancel={stopEditing}
      />
    );
  return (
    <div class="stack">
      <div>
        <p class="hint">{t('routineStartsAt', routine.url)}</p>
        <Outline steps={routine.steps} />
      </div>
      <FileActions routine={routine} onEdit={() => setEditing(true)} />
      <Triggers saved={saved} />
    </div>
  );
}

function FileActions({ routine, onEdit }: { routine: Routine; onEdit(): void }) {
  const { run, error } = useAction();
  const { name } = routine;
  const deletion = useDeletion(t('routineDeleteAsk'), () => run(() => sendCommand('deleteRoutine', { name })));
  return (
    <div class="row">
      <Button icon={Pencil} onClick={onEdit}>
        {t('routineEdit')}
      </Button>
      <Button icon={Download} onClick={() => offerDownload(`${name}.json`, new Blob([fileTextOf(routine)]))}>
        {t('routineExport')}
      </Button>
      <Button icon={Trash2} onClick={deletion.ask}>
        {t('delete')}
      </Button>
      {deletion.view}
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
