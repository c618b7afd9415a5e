import { useState } from 'preact/hooks';
import type { Picked } from '../../../utils/protocol/teaching';
import { Notice } from '../../controls/notice';
import { t } from '../../i18n';
import { quote } from '../../timeline/wording';
import { renamed } from '../edit';
import { useEditing } from './context';
import { OptionalPlace, OptionalText, part, RequiredText } from './fields';
import { VariableName } from './inputs';
import { PickButton } from './pick-button';
import type { FormProps } from './step-form';

export function ReadForm({ step, onChange }: FormProps<'read'>) {
  const { change } = useEditing();
  const [found, setFound] = useState<string>();
  const { type, saveAs, target, label = '' } = step;

  function take({ reading, value }: Extract<Picked, { kind: 'value' }>): void {
    setFound(value);
    onChange({ type, ...reading, saveAs });
  }

  const rename = (name: string) =>
    change((now) => ({ ...now, steps: renamed(now.steps, (variable) => (variable === saveAs ? name : variable)) }));
  return (
    <>
      <div class="row">
        <PickButton what="value" onPick={take} />
      </div>
      <Notice tone="success">{found !== undefined && t('editorFound', quote(found))}</Notice>
      {!target && (
        <>
          <RequiredText label="editorLabel" value={label} onChange={(words) => onChange({ ...step, label: words })} />
          <OptionalText label="editorColumn" {...part(step, 'column', onChange)} />
          <OptionalText label="editorSection" {...part(step, 'within', onChange)} />
        </>
      )}
      <VariableName label={t('editorSaveAs')} name={saveAs} onRename={rename} />
    </>
  );
}

export function CollectForm({ step, onChange }: FormProps<'collect'>) {
  return (
    <>
      <div class="row">
        <PickButton what="list" onPick={({ source }) => onChange({ ...step, target: source })} />
      </div>
      <RequiredText label="editorFileName" {...part(step, 'name', onChange)} />
      <OptionalPlace label="editorHasNext" {...part(step, 'next', onChange)} />
    </>
  );
}
