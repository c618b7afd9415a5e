import { Undo2 } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IN_PLAIN_WORDS, withPlace } from '../../../utils/i18n/faults';
import { msg, sentences, UserFailure } from '../../../utils/i18n/messages';
import { type Routine, routineSchema } from '../../../utils/protocol/routines';
import type { UserText } from '../../../utils/protocol/user-text';
import { parseRoutine } from '../../../utils/routines/parse';
import { saveRoutine } from '../../client/routines';
import { Button } from '../../controls/button';
import { Confirm } from '../../controls/confirm';
import { TextArea, TextField } from '../../controls/fields';
import { Form } from '../../controls/form';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { localize, t } from '../../i18n';
import { type Path, stepPathOf } from '../edit';
import { type Editing, EditingContext } from './context';
import { Inputs } from './inputs';
import { StepList } from './step-list';
import '../routines.css';
import './editor.css';

const MOST_NOTES = 30;

interface Props extends Pick<Editing, 'revealPanel'> {
  routine: Routine;
  /** What the user should know before saving it. */
  notes?: UserText[];
  /** The saved routine whose place it takes. */
  replaces?: string;
  onChange?(routine: Routine): void;
  onSaved(): void;
  onCancel(): void;
}

export const fileTextOf = (routine: Routine): string => `${JSON.stringify(routine, null, 2)}\n`;

/** Edits a routine as sentences, or else as the text of its file. */
export function RoutineEditor({
  routine: first,
  notes = [],
  replaces,
  revealPanel,
  onChange,
  onSaved,
  onCancel,
}: Props) {
  const [routine, change] = useState(first);
  const [removal, setRemoval] = useState<{ before: Routine; after: Routine }>();
  const [open, setOpen] = useState<Path>();
  const [json, setJson] = useState<string>();
  const [isDiscarding, setDiscarding] = useState(false);
  const { run, pending, error } = useAction();
  const form = useRef<HTMLFormElement>(null);
  const [wanted, setWanted] = useState<{ selector: string }>();
  useEffect(() => onChange?.(routine), [routine]);
  useLayoutEffect(() => wanted && form.current?.querySelector<HTMLElement>(wanted.selector)?.focus(), [wanted]);
  const focus = (selector: string) => setWanted({ selector });

  function remove(after: Routine): void {
    setRemoval({ before: routine, after });
    change(after);
  }

  function undo(before: Routine): void {
    change(before);
    focus('.sentence');
  }

  /** A step that lacks something is opened, which says more than its place in the file would. */
  function requireWholeSteps(): void {
    const [fault] = routineSchema.safeParse(routine, IN_PLAIN_WORDS).error?.issues ?? [];
    const path = fault?.path[0] === 'steps' ? stepPathOf(routine.steps, fault.path.slice(1)) : undefined;
    if (!fault || !path) return;
    setOpen(path);
    focus('.step-form :is(:invalid:not(fieldset), button)');
    throw new UserFailure(sentences(msg('editorIncomplete'), withPlace({ ...fault, path: [] })));
  }

  async function save(): Promise<void> {
    if (json === undefined) requireWholeSteps();
    await saveRoutine(json ?? JSON.stringify({ ...routine, name: routine.name.trim() }), replaces);
    onSaved();
  }

  async function switchView(): Promise<void> {
    if (json !== undefined) change(parseRoutine(json));
    setOpen(undefined);
    setJson(json === undefined ? fileTextOf(routine) : undefined);
  }

  const hasWorkToLose =
    replaces === undefined || routine !== first || (json !== undefined && json !== fileTextOf(first));
  return (
    <Form ref={form} class="stack routine-form" onSubmit={() => run(save)}>
      {notes.length > 0 && (
        <Notice tone="warning">
          {notes.slice(0, MOST_NOTES).map((note) => (
            <p>{localize(note)}</p>
          ))}
          {notes.length > MOST_NOTES && <p>{t('editorMoreNotes', notes.length - MOST_NOTES)}</p>}
        </Notice>
      )}
      {json === undefined ? (
        <EditingContext.Provider value={{ routine, change, remove, open, setOpen, focus, revealPanel }}>
          <TextField
            label={t('routineName')}
            hint={t('routineNameHint', routine.name.trim())}
            required
            value={routine.name}
            onText={(name) => change({ ...routine, name })}
          />
          <TextField
            type="url"
            label={t('editorAddress')}
            required
            value={routine.url}
            onText={(url) => change({ ...routine, url })}
          />
          <p class="hint">{t('editorHint')}</p>
          <StepList steps={routine.steps} path={[]} />
          {removal?.after === routine && (
            <div>
              <Button icon={Undo2} onClick={() => undo(removal.before)}>
                {t('editorUndo')}
              </Button>
            </div>
          )}
          <Inputs />
        </EditingContext.Provider>
      ) : (
        <TextArea
          class="routine-file"
          label={t('routineFile')}
          rows={16}
          spellcheck={false}
          value={json}
          onText={setJson}
        />
      )}
      <Notice tone="error">{error}</Notice>
      <div class="row">
        <Button type="submit" look="primary" disabled={pending}>
          {t('routineSave')}
        </Button>
        <Button onClick={hasWorkToLose ? () => setDiscarding(true) : onCancel}>{t('cancel')}</Button>
        <Button look="quiet" onClick={() => run(switchView)}>
          {t(json === undefined ? 'routineEditJson' : 'editorAsSentences')}
        </Button>
      </div>
      {isDiscarding && (
        <Confirm label={t('editorDiscard')} onConfirm={onCancel} onClose={() => setDiscarding(false)}>
          {t('editorDiscardAsk')}
        </Confirm>
      )}
    </Form>
  );
}
