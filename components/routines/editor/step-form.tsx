import { clickStyleSchema, directionSchema, LONGEST_DRAG, MOST_PRESSES } from '../../../utils/protocol/page-acting';
import { type FixedStep, MAX_ROUNDS, type RoutineStep } from '../../../utils/protocol/routines';
import { Button } from '../../controls/button';
import { Disclosure } from '../../controls/disclosure';
import { t } from '../../i18n';
import {
  ConditionField,
  GrowingField,
  NumberField,
  OneOf,
  OptionalPlace,
  OptionalText,
  PlaceField,
  part,
  RequiredText,
  Tick,
  ValueField,
} from './fields';
import { CollectForm, ReadForm } from './reading-forms';
import { SecretOffer } from './secret-offer';

export interface FormProps<Type extends RoutineStep['type'] = RoutineStep['type']> {
  step: Extract<RoutineStep, { type: Type }>;
  onChange(step: RoutineStep): void;
}

const LEADS_ON: RoutineStep['type'][] = ['click', 'fill', 'press', 'navigate'];

export function StepForm({ step, onChange }: FormProps) {
  const expects = LEADS_ON.includes(step.type) || ('expect' in step && step.expect);
  return (
    <>
      <OwnFields step={step} onChange={onChange} />
      {expects && <Expectation step={step as FixedStep} onChange={onChange} />}
    </>
  );
}

function OwnFields({ step, onChange }: FormProps) {
  const count = (key: string) => (value: number | undefined) => onChange({ ...step, [key]: value ?? Number.NaN });
  switch (step.type) {
    case 'click':
      return (
        <>
          <PlaceField {...part(step, 'target', onChange)} />
          <OneOf
            label="editorHow"
            options={clickStyleSchema.options}
            nameOf={(how) => t(`how_${how}`)}
            value={step.how ?? 'single'}
            onChange={(how) => onChange({ ...step, how })}
          />
        </>
      );
    case 'fill':
      return <FillForm step={step} onChange={onChange} />;
    case 'type':
    case 'select_text':
      return (
        <>
          <ValueField
            label={t('editorText')}
            required
            subject={step.target?.name ?? ''}
            {...part(step, 'text', onChange)}
          />
          <OptionalPlace label="editorInControl" {...part(step, 'target', onChange)} />
        </>
      );
    case 'press':
      return (
        <>
          <RequiredText label="editorKeys" {...part(step, 'keys', onChange)} />
          <NumberField label="editorTimes" min={1} max={MOST_PRESSES} {...part(step, 'times', onChange)} />
          <OptionalPlace label="editorInControl" {...part(step, 'target', onChange)} />
        </>
      );
    case 'drag':
      return (
        <>
          <PlaceField {...part(step, 'from', onChange)} />
          <OptionalPlace label="editorOnto" {...part(step, 'to', onChange)} />
          <NumberField label="editorRight" min={-LONGEST_DRAG} max={LONGEST_DRAG} {...part(step, 'dx', onChange)} />
          <NumberField label="editorDown" min={-LONGEST_DRAG} max={LONGEST_DRAG} {...part(step, 'dy', onChange)} />
        </>
      );
    case 'scroll':
      return (
        <OneOf
          label="editorDirection"
          options={directionSchema.options}
          nameOf={(direction) => t(`direction_${direction}`)}
          value={directionSchema.catch('down').parse(step.direction)}
          onChange={(direction) => onChange({ ...step, direction })}
        />
      );
    case 'navigate':
      return <ValueField label={t('editorGoTo')} required subject="address" {...part(step, 'to', onChange)} />;
    case 'tabs':
      return step.action === 'open' ? <OptionalText label="editorGoTo" {...part(step, 'url', onChange)} /> : null;
    case 'wait':
      return (
        <>
          <OptionalText label="editorWaitFor" {...part(step, 'text', onChange)} />
          <NumberField label="editorSeconds" min={0} max={60} {...part(step, 'seconds', onChange)} />
        </>
      );
    case 'hand_over':
      return (
        <>
          <RequiredText label="editorNeed" {...part(step, 'need', onChange)} />
          {step.target && <SecretOffer target={step.target} onChange={onChange} />}
        </>
      );
    case 'read':
      return <ReadForm step={step} onChange={onChange} />;
    case 'collect':
      return <CollectForm step={step} onChange={onChange} />;
    case 'answer':
      return <ValueField label={t('editorText')} required {...part(step, 'text', onChange)} />;
    case 'if':
      return (
        <>
          <ConditionField {...part(step, 'condition', onChange)} />
          {!step.otherwise && (
            <div>
              <Button onClick={() => onChange({ ...step, otherwise: [] })}>{t('editorAddOtherwise')}</Button>
            </div>
          )}
        </>
      );
    case 'repeat':
      return (
        <>
          <NumberField label="editorTimes" required min={1} max={MAX_ROUNDS} value={step.max} onChange={count('max')} />
          <Tick label="editorUntil" ticked={{ text: '' }} {...part(step, 'until', onChange)} />
          {step.until && <ConditionField value={step.until} onChange={(until) => onChange({ ...step, until })} />}
        </>
      );
    case 'each_row':
      return (
        <PlaceField
          value={{ name: '', ...step.list }}
          onChange={({ role, name, within }) => onChange({ ...step, list: { role, name: name || undefined, within } })}
        />
      );
    case 'route':
      return <RequiredText label="editorQuestion" {...part(step, 'question', onChange)} />;
    case 'agent':
      return (
        <>
          <ValueField label={t('editorGoal')} {...part(step, 'goal', onChange)} />
          <NumberField
            label="editorMostSteps"
            required
            min={1}
            max={100}
            value={step.maxSteps}
            onChange={count('maxSteps')}
          />
        </>
      );
    case 'review':
      return <GrowingField label={t('editorCriteria')} required {...part(step, 'criteria', onChange)} />;
    case 'each_csv_row':
      return null;
  }
}

function FillForm({ step, onChange }: FormProps<'fill'>) {
  const { fields } = step;
  return (
    <>
      {fields.map((field, index) => {
        const set = (changes: Partial<typeof field>) =>
          onChange({ ...step, fields: fields.with(index, { ...field, ...changes }) });
        return (
          <>
            <ValueField
              label={fields.length > 1 ? t('editorValueOf', field.target.name) : t('editorValue')}
              hint={['checkbox', 'switch'].includes(field.target.role) ? t('editorTickHint') : undefined}
              subject={field.target.name}
              value={field.value}
              onChange={(value) => set({ value })}
            />
            <PlaceField value={field.target} onChange={(target) => set({ target })} />
            {fields.length > 1 && (
              <div>
                <Button onClick={() => onChange({ ...step, fields: fields.toSpliced(index, 1) })}>
                  {t('editorDropField', field.target.name)}
                </Button>
              </div>
            )}
          </>
        );
      })}
      <Tick label="outlineSubmit" ticked={true} {...part(step, 'submit', onChange)} />
    </>
  );
}

function Expectation({ step, onChange }: { step: FixedStep; onChange: FormProps['onChange'] }) {
  const { path, text } = step.expect ?? {};
  const set = (expect: NonNullable<FixedStep['expect']>) =>
    onChange({ ...step, expect: expect.path || expect.text ? expect : undefined });
  return (
    <Disclosure summary={t('editorExpect')}>
      <OptionalText label="editorExpectText" value={text} onChange={(value) => set({ path, text: value })} />
      <OptionalText label="editorExpectPath" value={path} onChange={(value) => set({ path: value, text })} />
    </Disclosure>
  );
}
