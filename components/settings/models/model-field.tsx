import { useState } from 'preact/hooks';
import { Failure } from '../../../utils/lib/failure';
import type { Profile } from '../../../utils/protocol/profiles';
import { sendCommand } from '../../client/commands';
import { Button } from '../../controls/button';
import { Select, TextField } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { t } from '../../i18n';

interface Props {
  draft: { profile: Profile; key: string | undefined };
  onChange(model: string): void;
}

/** A box for the model's name, which turns into the server's own list once that is asked for. */
export function ModelField({ draft, onChange }: Props) {
  const { model, provider } = draft.profile;
  const [models, setModels] = useState<string[]>();
  const listing = useAction();
  // Azure lists what could be deployed, and wants the name of what is.
  const isAzure = provider === 'azure';

  async function list() {
    const { models: listed } = await sendCommand('listModels', draft);
    if (!listed[0]) throw new Failure(t('modelNoneListed'));
    setModels(listed);
    if (!listed.includes(model)) onChange(listed[0]);
  }

  return (
    <>
      <div class="field-with-button">
        {models ? (
          <Select
            label={t('modelModel')}
            name="model"
            value={model}
            onChange={({ currentTarget: { value } }) => (value ? onChange(value) : setModels(undefined))}
          >
            {models.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
            <option value="">{t('modelTypeName')}</option>
          </Select>
        ) : (
          <TextField
            label={t(isAzure ? 'modelDeployment' : 'modelModel')}
            name="model"
            required
            spellcheck={false}
            value={model}
            onText={onChange}
          />
        )}
        {!isAzure && (
          <Button disabled={listing.pending} onClick={() => listing.run(list)}>
            {t('modelList')}
          </Button>
        )}
      </div>
      <span class="unseen" role="status">
        {models && t('modelListed', models.length)}
      </span>
      <Notice tone="error">{listing.error}</Notice>
    </>
  );
}
