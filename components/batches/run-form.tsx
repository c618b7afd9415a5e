import { Play } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { openPanel } from '../../utils/lib/side-panel';
import type { Routine } from '../../utils/protocol/routines';
import type { Values } from '../../utils/routines/steps';
import { sendCommand } from '../client/commands';
import { Button } from '../controls/button';
import { TextField } from '../controls/fields';
import { Form } from '../controls/form';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { BatchPreview } from './preview';
import { useBatch } from './use-batch';

interface Props {
  routine: Routine;
  windowId: number;
  /** Only those that are filled in. */
  inputs: Values;
  onInputs(inputs: Values): void;
}

/** Runs a routine now: once, or for each row of a table. */
export function RunForm({ routine, windowId, inputs, onInputs }: Props) {
  const [file, setFile] = useState<File>();
  const batch = useBatch(routine, file, inputs);
  const { run, pending, error } = useAction();

  function submit(): void {
    const start = () =>
      batch && file ? batch.start([file]) : sendCommand('runRoutine', { json: JSON.stringify(routine), inputs });
    void run(() => Promise.all([openPanel(windowId), start()]));
  }

  const type = (name: string, value: string) =>
    onInputs(Object.fromEntries(Object.entries({ ...inputs, [name]: value }).filter(([, text]) => text)));

  return (
    <Form class="stack routine-part" onSubmit={submit}>
      {routine.inputs.length > 0 && (
        <>
          <div class="row">
            {routine.inputs.map(({ name, default: preset }) => (
              <TextField
                key={name}
                name={`input-${name}`}
                label={name}
                placeholder={preset}
                value={inputs[name] ?? ''}
                onText={(text) => type(name, text)}
              />
            ))}
          </div>
          <TextField
            type="file"
            name="csv"
            accept=".csv,.tsv,.txt,.xlsx"
            label={t('routineCsv')}
            hint={t('routineCsvHint')}
            onChange={(event) => setFile(event.currentTarget.files?.[0])}
          />
        </>
      )}
      {batch && <BatchPreview batch={batch} />}
      <Notice tone="error">{error}</Notice>
      <div>
        <Button type="submit" look="primary" icon={Play} disabled={pending}>
          {t('routineRun')}
        </Button>
      </div>
    </Form>
  );
}
