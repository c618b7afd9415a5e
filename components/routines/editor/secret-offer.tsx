import { KeyRound } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { hostOf } from '../../../utils/lib/addresses';
import type { Place } from '../../../utils/protocol/routines';
import { freeRoutineName } from '../../../utils/routines/names';
import { sendCommand } from '../../client/commands';
import { settingsView } from '../../client/settings';
import { Button } from '../../controls/button';
import { TextField } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { t } from '../../i18n';
import { useEditing } from './context';
import type { FormProps } from './step-form';

/** Turns the hand-over of a password into a step that types a saved secret. The routine holds only the secret's name. */
export function SecretOffer({ target, onChange }: { target: Place; onChange: FormProps['onChange'] }) {
  const { routine, focus } = useEditing();
  const [site, setSite] = useState(hostOf(routine.url));
  const [value, setValue] = useState('');
  const { run, pending, error } = useAction();

  async function save(): Promise<void> {
    const name = freeRoutineName('password', settingsView.value?.secrets.map((secret) => secret.name) ?? []);
    settingsView.value = await sendCommand('saveSecret', { site, name, value });
    onChange({ type: 'fill', fields: [{ target, value: `{{${name}}}` }] });
    focus('.sentence[aria-expanded=true]');
  }

  return (
    <fieldset class="stack">
      <legend>{t('editorSecretOffer')}</legend>
      <TextField
        type="password"
        autocomplete="off"
        label={t('editorSecret')}
        value={value}
        onText={setValue}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <TextField label={t('editorSecretSite')} value={site} onText={setSite} />
      <Notice tone="error">{error}</Notice>
      <div>
        <Button icon={KeyRound} disabled={pending} onClick={() => run(save)}>
          {t('editorSaveSecret')}
        </Button>
      </div>
    </fieldset>
  );
}
