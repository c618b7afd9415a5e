import { Plus, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { MAX_ENTRY_LENGTH } from '../../utils/protocol/settings';
import { sendCommand } from '../client/commands';
import { Button, IconButton } from '../controls/button';
import { Confirm, useDeletion } from '../controls/confirm';
import { TextField } from '../controls/fields';
import { Form } from '../controls/form';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { useSave } from './section';

interface EntryProps {
  name: string;
  /** Asked before removing what could not be typed in again from looking at it. */
  question?: string;
  onRemove(): Promise<unknown>;
  children: ComponentChildren;
}

export function Entry({ name, question, onRemove, children }: EntryProps) {
  const save = useSave();
  const remove = () => save(onRemove);
  const deletion = useDeletion(question, remove);
  return (
    <>
      <li class="entry">
        {children}
        <IconButton icon={Trash2} label={t('removeNamed', name)} onClick={question ? deletion.ask : remove} />
      </li>
      {deletion.view && <li>{deletion.view}</li>}
    </>
  );
}

interface AddFormProps {
  /** Is given a reader of the form's fields by name. */
  onAdd(field: (name: string) => string): Promise<unknown>;
  /** The name of the field that holds a site, if one does. */
  siteField?: string;
  children: ComponentChildren;
}

/** Empties its fields once they are saved, and not before. A host is widened to its site only if the user agrees. */
export function AddForm({ onAdd, siteField, children }: AddFormProps) {
  const form = useRef<HTMLFormElement>(null);
  const [widened, setWidened] = useState<{ host: string; site: string }>();
  const checking = useAction();
  const save = useSave();
  const field = (name: string) => String(new FormData(form.current ?? undefined).get(name));

  async function add(): Promise<void> {
    if (await save(() => onAdd(field))) form.current?.reset();
  }

  async function checkAndAdd(): Promise<void> {
    const typed = siteField && field(siteField).trim();
    const checked = typed ? await sendCommand('checkSite', { typed }) : undefined;
    if (checked?.isWider) setWidened(checked);
    else await add();
  }

  const submit = () => checking.run(checkAndAdd);

  return (
    <>
      <Form ref={form} class="add-form" autocomplete="off" onSubmit={submit} onInput={() => setWidened(undefined)}>
        {children}
        <Button type="submit" icon={Plus}>
          {t('add')}
        </Button>
      </Form>
      {widened && (
        <Confirm
          label={t('siteWiden', widened.site)}
          look="primary"
          onConfirm={add}
          onClose={() => setWidened(undefined)}
        >
          {t('siteWidenAsk', widened.host, widened.site)}
        </Confirm>
      )}
      <Notice tone="error">{checking.error}</Notice>
    </>
  );
}

interface TextListProps {
  label: string;
  hint: string;
  /** Without an example, entries can be removed and not added. */
  example?: string;
  entries: string[];
  holdsSites?: boolean;
  /** Throws for a new entry that is no good. */
  check?(entry: string): void;
  onSave(entries: string[]): Promise<unknown>;
}

export function TextList({ label, hint, example, entries, holdsSites, check, onSave }: TextListProps) {
  function add(entry: string): Promise<unknown> {
    check?.(entry);
    return onSave([...new Set([...entries, entry])]);
  }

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
        <AddForm siteField={holdsSites ? 'entry' : undefined} onAdd={(field) => add(field('entry').trim())}>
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
