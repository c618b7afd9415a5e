import { X } from 'lucide-preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Input, variableSchema } from '../../../utils/protocol/routines';
import { BUILT_IN_VARIABLES, variablesOf } from '../../../utils/routines/steps';
import { IconButton } from '../../controls/button';
import { TextField } from '../../controls/fields';
import { t } from '../../i18n';
import { withInputs, withoutInput } from '../edit';
import { useEditing } from './context';
import { GrowingField } from './fields';

export function Inputs() {
  const { routine, change, focus } = useEditing();
  const { inputs } = routine;
  const set = (index: number, input: Input) => change((now) => withInputs(now, now.inputs.with(index, input)));

  function remove(name: string): void {
    change((now) => withoutInput(now, name));
    focus('.outline button, .add-step select');
  }

  return inputs.map((input, index) => (
    <div class="routine-input">
      <VariableName
        label={t('routineInput', index + 1)}
        name={input.name}
        onRename={(name) => set(index, { ...input, name })}
      />
      <GrowingField
        label={t('routineDefault')}
        placeholder={input.default === undefined ? t('routineNoDefault') : ''}
        value={input.default ?? ''}
        onChange={(value) => set(index, { ...input, default: value || undefined })}
      />
      <IconButton icon={X} label={t('editorFixValue', input.name)} onClick={() => remove(input.name)} />
    </div>
  ));
}

/** Steps follow a name as it is typed, so only one that is valid and free is passed on. */
export function VariableName({ label, name, onRename }: { label: string; name: string; onRename(name: string): void }) {
  const { routine } = useEditing();
  const [typed, setTyped] = useState(name);
  useLayoutEffect(() => setTyped(name), [name]);

  function problemWith(text: string): string {
    if (!variableSchema.safeParse(text).success) return t('badVariable');
    return text !== name && [...variablesOf(routine), ...BUILT_IN_VARIABLES].includes(text) ? t('editorNameInUse') : '';
  }

  function type(field: HTMLInputElement): void {
    const problem = problemWith(field.value);
    setTyped(field.value);
    field.setCustomValidity(problem);
    if (!problem) onRename(field.value);
  }

  const problem = problemWith(typed);
  return (
    <TextField
      label={label}
      hint={problem}
      aria-invalid={problem !== ''}
      value={typed}
      onInput={(event) => type(event.currentTarget)}
    />
  );
}
