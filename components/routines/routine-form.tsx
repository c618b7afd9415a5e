import { useState } from 'preact/hooks';
import type { Routine } from '../../utils/protocol/routines';
import { saveRoutine } from '../client/routines';
import { Button } from '../controls/button';
import { TextArea, TextField } from '../controls/fields';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { edited } from './edit';
import { Outline } from './outline';

interface Props {
  routine: Routine;
  /** The saved routine whose place it takes. */
  replaces?: string;
  onSaved(): void;
  onCancel(): void;
}

export const fileTextOf = (routine: Routine): string => `${JSON.stringify(routine, null, 2)}\n`;

/** Edits a routine's name and inputs, or else the whole of its file. */
export function RoutineForm({ routine, replaces, onSaved, onCancel }: Props) {
  const [name, setName] = useState(routine.name);
  const [inputs, setInputs] = useState(routine.inputs);
  const [json, setJson] = useState<string>();
  const { run, pending, error } = useAction();
  const current = edited(routine, name.trim(), inputs);

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (await run(() => saveRoutine(json ?? JSON.stringify(current), replaces))) onSaved();
  }

  return (
    <form class="stack routine-form" onSubmit={save}>
      {json === undefined ? (
        <>
          <TextField
            label={t('routineName')}
            hint={t('routineNameHint', name.trim())}
            required
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Inputs inputs={inputs} onChange={setInputs} />
          <Outline steps={current.steps} />
        </>
      ) : (
        <TextArea
          label={t('routineFile')}
          rows={16}
          spellcheck={false}
          value={json}
          onInput={(event) => setJson(event.currentTarget.value)}
        />
      )}
      <Notice tone="error">{error}</Notice>
      <div class="row">
        <Button type="submit" look="primary" disabled={pending}>
          {t('routineSave')}
        </Button>
        <Button onClick={onCancel}>{t('cancel')}</Button>
        {json === undefined && (
          <Button look="quiet" onClick={() => setJson(fileTextOf(current))}>
            {t('routineEditJson')}
          </Button>
        )}
      </div>
    </form>
  );
}

function Inputs({ inputs, onChange }: { inputs: Routine['inputs']; onChange(inputs: Routine['inputs']): void }) {
  return inputs.map((input, index) => (
    <div class="routine-input">
      <TextField
        label={t('routineInput', index + 1)}
        required
        value={input.name}
        onInput={({ currentTarget: { value } }) => onChange(inputs.with(index, { ...input, name: value }))}
      />
      <TextField
        label={t('routineDefault')}
        placeholder={input.default === undefined ? t('routineNoDefault') : ''}
        value={input.default ?? ''}
        onInput={({ currentTarget: { value } }) =>
          onChange(inputs.with(index, { ...input, default: value || undefined }))
        }
      />
    </div>
  ));
}
