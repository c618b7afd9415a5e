import { useState } from 'preact/hooks';
import { type Profile, profileSchema } from '../../../utils/protocol/profiles';
import { Select, TextField } from '../../controls/fields';
import { t } from '../../i18n';

interface Props {
  profile: Profile;
  onChange(changes: Partial<Profile>): void;
}

const PRICE_LABELS = [
  ['input', 'modelPriceInput'],
  ['cached', 'modelPriceCached'],
  ['output', 'modelPriceOutput'],
] as const;

const { protocol: protocolSchema, toolStyle: toolStyleSchema, reasoningEffort: effortSchema } = profileSchema.shape;

function PriceFields({ profile: { price }, onChange }: Props) {
  // Kept as typed, so that "0." survives until its next digit.
  const [typed, setTyped] = useState({
    input: String(price?.input ?? ''),
    cached: String(price?.cached ?? ''),
    output: String(price?.output ?? ''),
  });
  const isStarted = Object.values(typed).some(Boolean);

  function change(next: typeof typed) {
    setTyped(next);
    const { input, cached, output } = next;
    const whole = { input: Number(input), cached: Number(cached || input), output: Number(output) };
    onChange({ price: input && output ? whole : undefined });
  }

  return (
    <>
      <div class="row">
        {PRICE_LABELS.map(([part, label]) => (
          <TextField
            key={part}
            label={t(label)}
            name={`${part}Price`}
            type="number"
            min={0}
            step="any"
            required={isStarted && part !== 'cached'}
            value={typed[part]}
            onText={(text) => change({ ...typed, [part]: text })}
          />
        ))}
      </div>
      <p class="hint">{t('modelPriceHint')}</p>
    </>
  );
}

/** What Errand otherwise knows or finds out about a model. */
export function Overrides({ profile, onChange }: Props) {
  return (
    <details>
      <summary>{t('modelAdvanced')}</summary>
      <div class="stack">
        <div class="row">
          <TextField
            label={t('modelName')}
            name="name"
            required
            value={profile.name}
            onText={(name) => onChange({ name })}
          />
          <Select
            label={t('modelProtocol')}
            value={profile.protocol}
            onChange={({ currentTarget }) => onChange({ protocol: protocolSchema.parse(currentTarget.value) })}
          >
            <option value="chat">Chat Completions</option>
            <option value="responses">OpenAI Responses</option>
            <option value="anthropic">Anthropic Messages</option>
          </Select>
        </div>
        <div class="row">
          <TextField
            label={t('modelWindow')}
            name="contextWindow"
            type="number"
            min={2048}
            placeholder={t('modelAutomatic')}
            value={profile.contextWindow ?? ''}
            onInput={({ currentTarget }) => onChange({ contextWindow: currentTarget.valueAsNumber || undefined })}
          />
          <Select
            label={t('modelImages')}
            value={String(profile.seesImages ?? '')}
            onChange={({ currentTarget: { value } }) => onChange({ seesImages: value ? value === 'true' : undefined })}
          >
            <option value="">{t('modelAutomatic')}</option>
            <option value="true">{t('modelImagesYes')}</option>
            <option value="false">{t('modelImagesNo')}</option>
          </Select>
          <Select
            label={t('modelTools')}
            value={profile.toolStyle ?? ''}
            onChange={({ currentTarget }) =>
              onChange({ toolStyle: toolStyleSchema.parse(currentTarget.value || undefined) })
            }
          >
            <option value="">{t('modelAutomatic')}</option>
            <option value="native">{t('modelToolsNative')}</option>
            <option value="text">{t('modelToolsText')}</option>
          </Select>
        </div>
        <Select
          label={t('modelEffort')}
          value={profile.reasoningEffort ?? ''}
          onChange={({ currentTarget }) =>
            onChange({ reasoningEffort: effortSchema.parse(currentTarget.value || undefined) })
          }
        >
          <option value="">{t('modelAutomatic')}</option>
          <option value="low">{t('modelEffortLow')}</option>
          <option value="medium">{t('modelEffortMedium')}</option>
          <option value="high">{t('modelEffortHigh')}</option>
        </Select>
        <PriceFields profile={profile} onChange={onChange} />
      </div>
    </details>
  );
}
