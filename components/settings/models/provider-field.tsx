import { useState } from 'preact/hooks';
import { Failure } from '../../../utils/lib/failure';
import type { Preset } from '../../../utils/protocol/profiles';
import { sendCommand } from '../../client/commands';
import { Button } from '../../controls/button';
import { Select } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { t } from '../../i18n';

const GROUPS = [
  { label: 'modelKindHosted', kinds: ['hosted'] },
  { label: 'modelKindLocal', kinds: ['builtin', 'local'] },
  { label: 'modelKindCustom', kinds: ['custom'] },
] as const;

interface Props {
  presets: Preset[];
  provider: string;
  onChoose(preset: Preset): void;
}

export function ProviderField({ presets, provider, onChoose }: Props) {
  const [found, setFound] = useState<Preset[]>([]);
  const search = useAction();

  function choose(id: string) {
    const preset = [...found, ...presets].find((each) => each.id === id);
    if (preset) onChoose(preset);
  }

  async function findLocal() {
    const { presets: running } = await sendCommand('findLocalServers', {});
    setFound(running);
    if (!running[0]) throw new Failure(t('modelNoneFound'));
    onChoose(running[0]);
  }

  return (
    <>
      <div class="field-with-button">
        <Select
          label={t('modelProvider')}
          name="provider"
          value={provider}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {GROUPS.map(({ label, kinds }) => (
            <optgroup key={label} label={t(label)}>
              {presets
                .filter((preset) => kinds.some((kind) => kind === preset.kind))
                .map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </optgroup>
          ))}
        </Select>
        <Button disabled={search.pending} onClick={() => search.run(findLocal)}>
          {t('modelFindLocal')}
        </Button>
      </div>
      <Notice tone="success">{found.length > 0 && t('modelFound', found.map(({ name }) => name).join(', '))}</Notice>
      <Notice tone="warning">{search.error}</Notice>
    </>
  );
}
