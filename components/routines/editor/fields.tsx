// The fields that steps are edited with.
import { Variable } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Condition, Place } from '../../../utils/protocol/routines';
import { variableFor } from '../../../utils/routines/binding';
import { freeVariableName } from '../../../utils/routines/names';
import { fillIn, variablesIn, variablesOf } from '../../../utils/routines/steps';
import { Button } from '../../controls/button';
import { Choice, Select, TextArea, TextField } from '../../controls/fields';
import { type MessageKey, t } from '../../i18n';
import { nameOfRole } from '../outline';
import { useEditing } from './context';
import { PickButton } from './pick-button';

export const NO_PLACE: Place = { role: 'button', name: '' };
const ROLES = ['button', 'link', 'textbox', 'searchbox', 'combobox', 'checkbox', 'radio', 'option', 'tab', 'menuitem'];

export interface Editable<Value> {
  value: Value;
  onChange(value: Value): void;
}

/** The `value` and `onChange` of a field that edits one part of a step, a place or a condition. */
export function part<Whole, Key extends keyof Whole>(
  whole: Whole,
  key: Key,
  onChange: (whole: NoInfer<Whole>) => void,
) {
  return { value: whole[key], onChange: (value: Whole[Key]) => onChange({ ...whole, [key]: value }) };
}

interface TextProps extends Editable<string> {
  label: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
}

/** Keeps line ends, which a field of one line would drop. */
export function GrowingField({ onChange, ...rest }: TextProps) {
  const rows = Math.min(rest.value.split('\n').length, 6);
  return <TextArea rows={rows} {...rest} onText={onChange} />;
}

/** An empty one gives undefined. */
export function OptionalText({ label, value, onChange }: Editable<string | undefined> & { label: MessageKey }) {
  return <TextField label={t(label)} value={value ?? ''} onText={(text) => onChange(text || undefined)} />;
}

export function RequiredText({ label, value, onChange }: Editable<string> & { label: MessageKey }) {
  return <TextField label={t(label)} required value={value} onText={onChange} />;
}

interface NumberProps extends Editable<number | undefined> {
  label: MessageKey;
  min: number;
  max: number;
  required?: boolean;
}

export function NumberField({ label, value, onChange, ...limits }: NumberProps) {
  // Writing the number back would turn "2.0" into "2" as it is typed.
  const [typed, setTyped] = useState('');
  function read({ value: text, valueAsNumber }: HTMLInputElement): void {
    setTyped(text);
    onChange(Number.isNaN(valueAsNumber) ? undefined : valueAsNumber);
  }
  const shown = Number.isFinite(value) ? value : '';
  return (
    <TextField
      type="number"
      step="any"
      label={t(label)}
      {...limits}
      value={typed !== '' && Number(typed) === value ? typed : shown}
      onInput={(event) => read(event.currentTarget)}
    />
  );
}

interface OneOfProps<Option> extends Editable<Option> {
  label: MessageKey;
  options: readonly Option[];
  nameOf(option: Option): string;
}

export function OneOf<Option extends string>({ label, options, nameOf, value, onChange }: OneOfProps<Option>) {
  return (
    <Select label={t(label)} value={value} onChange={(event) => onChange(event.currentTarget.value as Option)}>
      {options.map((option) => (
        <option value={option}>{nameOf(option)}</option>
      ))}
    </Select>
  );
}

/** A text that can become an input, which is named after `subject`, or take in a variable. */
export function ValueField({ subject, ...field }: TextProps & { subject?: string }) {
  const { routine, change } = useEditing();
  const { value, onChange } = field;
  const variables = variablesOf(routine);
  const isFixed = variablesIn({ type: 'answer', text: value }).length === 0;

  function makeInput(label: string): void {
    const name = freeVariableName(label, variables);
    change((now) => ({ ...now, inputs: [...now.inputs, { name, default: fillIn(value, {}) || undefined }] }));
    onChange(variableFor(name));
  }

  return (
    <div class="stack value-field">
      <GrowingField {...field} />
      <div class="row">
        {subject !== undefined && (
          <Button look="quiet" aria-disabled={!isFixed} onClick={() => isFixed && makeInput(subject)}>
            {t('editorMakeInput')}
          </Button>
        )}
        {variables.map((name) => (
          <button
            type="button"
            class="chip"
            aria-label={t('editorInsert', name)}
            onClick={() => onChange(`${value.replace(/\$$/, '$$ ')}${variableFor(name)}`)}
          >
            <Variable />
            <span class="clipped">{name}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

export function PlaceField({ label = 'editorTarget', value, onChange }: Editable<Place> & { label?: MessageKey }) {
  const { role, name, within, near } = value;
  return (
    <fieldset class="stack">
      <legend>{t(label)}</legend>
      <div class="row">
        <PickButton what="control" onPick={({ place }) => onChange(place)} />
      </div>
      <TextField label={t('editorTargetName')} value={name} onText={(text) => onChange({ ...value, name: text })} />
      <OneOf
        label="editorRole"
        options={[...new Set([...ROLES, role])]}
        nameOf={nameOfRole}
        {...part(value, 'role', onChange)}
      />
      {near === undefined || within !== undefined ? (
        <OptionalText
          label="editorWithin"
          value={within}
          onChange={(words) => onChange({ role, name, within: words })}
        />
      ) : (
        <OptionalText label="editorNear" value={near} onChange={(words) => onChange({ ...value, near: words ?? '' })} />
      )}
    </fieldset>
  );
}

type TickProps<Value> = Editable<Value | undefined> & { label: MessageKey; ticked: Value };

/** A tick box that gives `ticked`, or undefined when it is cleared. */
export function Tick<Value>({ label, ticked, value, onChange }: TickProps<Value>) {
  const toggle = () => onChange(value ? undefined : ticked);
  return <Choice type="checkbox" label={t(label)} checked={Boolean(value)} onChange={toggle} />;
}

/** Something that a step may do without, behind a tick box. */
export function OptionalPlace({ label, value, onChange }: Editable<Place | undefined> & { label: MessageKey }) {
  return (
    <>
      <Tick label={label} ticked={NO_PLACE} value={value} onChange={onChange} />
      {value && <PlaceField value={value} onChange={onChange} />}
    </>
  );
}

const CONDITIONS = ['text', 'target', 'input'] as const;

export function ConditionField({ value, onChange }: Editable<Condition>) {
  const variables = variablesOf(useEditing().routine);
  const blank: Record<(typeof CONDITIONS)[number], Condition> = {
    text: { text: '' },
    target: { target: NO_PLACE },
    input: { input: variables[0] ?? '', equals: '' },
  };
  return (
    <>
      <OneOf
        label="editorCondition"
        options={CONDITIONS.filter((kind) => kind !== 'input' || variables.length > 0 || kind in value)}
        nameOf={(kind) => t(`condition_${kind}`)}
        value={CONDITIONS.find((kind) => kind in value) ?? 'text'}
        onChange={(kind) => onChange({ ...blank[kind], not: value.not })}
      />
      {'text' in value && <RequiredText label="editorText" {...part(value, 'text', onChange)} />}
      {'target' in value && <PlaceField {...part(value, 'target', onChange)} />}
      {'input' in value && (
        <>
          <OneOf
            label="editorVariable"
            options={[...new Set([...variables, value.input])]}
            nameOf={String}
            {...part(value, 'input', onChange)}
          />
          <OptionalText
            label="editorEquals"
            value={value.equals}
            onChange={(equals = '') => onChange({ ...value, equals })}
          />
        </>
      )}
      <Tick label="editorNot" ticked={true} {...part(value, 'not', onChange)} />
    </>
  );
}
