import { Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { MAX_ENTRY_LENGTH } from '../../utils/protocol/settings';
import { Button, IconButton } from '../controls/button';
import { TextField } from '../controls/fields';
import { t } from '../i18n';
import { useSave } from './section';

export function Entry({
  name,
  onRemove,
  children,
}: {
  name: string;
  onRemove(): Promise<unknown>;
  children: ComponentChildren;
}) {
  const save = useSave();
  return (
    <li class="entry">
      {children}
      <IconButton icon={Trash2} label={t('removeNamed', name)} onClick={() => save(onRemove)} />
    </li>
  );
}

interface AddFormProps {
  /** Is given a reader of the form's fields by name. */
  onAdd(field: (name: string) => string): Promise<unknown>;
  children: ComponentChildren;
}

/** Empties its fields once they are saved, and not before. */
export function AddForm({ onAdd, children }: AddFormProps) {
  const save = useSave();

  async function submit(event: Event, form: HTMLFormElement): Promise<void> {
    event.preventDefault();
    const fields = new FormData(form);
    if (await save(() => onAdd((name) => String(fields.get(name))))) form.reset();
  }

  return (
    <form class="add-form" autocomplete="off" onSubmit={(event) => submit(event, event.currentTarget)}>
      {children}
      <Button type="submit" icon={Plus}>
        {t('add')}
      </Button>
    </form>
  );
}

interface TextListProps {
  label: string;
  hint: string;
  /** Without an example, entries can be removed and not added. */
  example?: string;
  entries: string[];
  onSave(entries: string[]): Promise<unknown>;
}

export function TextList({ label, hint, example, entries, onSave }: TextListProps) {
  return (
    <fieldset class="text-list">
      <legend>{label}</legend>
      <p class="hint">{hint}</p>
      <ul class="entries">
        {entries.map((entry) => (
          <Entry key={entry} name={entry} onRemove={() => onSave(entries.filter((other) => other !== entry))}>
            <span>{entry}</span>
          </Entry>
        ))}
      </ul>
      {example && (
        <AddForm onAdd={(field) => onSave([...new Set([...entries, field('entry').trim()])])}>
          <TextField
            name="entry"
            label={label}
            aria-label={label}
            placeholder={example}
            required
            maxLength={MAX_ENTRY_LENGTH}
          />
        </AddForm>
      )}
      {!example && entries.length === 0 && <p class="hint">{t('noneYet')}</p>}
    </fieldset>
  );
}
