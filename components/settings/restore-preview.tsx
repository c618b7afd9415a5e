import { useState } from 'preact/hooks';
import type { BackupPreview, SettingChange, SettingName } from '../../utils/protocol/history';
import { modeSchema } from '../../utils/protocol/settings';
import { MODES } from '../composer/mode-picker';
import { Confirm } from '../controls/confirm';
import { Choice } from '../controls/fields';
import { type MessageKey, t } from '../i18n';

const LABELS: Record<SettingName, MessageKey> = {
  activeProfile: 'modelInUse',
  mode: 'mode',
  steps: 'limitsSteps',
  minutes: 'limitsMinutes',
  tokens: 'limitsTokens',
  dollars: 'limitsDollars',
  dailyDollars: 'limitsDailyDollars',
  grantedSites: 'sitesGranted',
  readingEndpoints: 'sitesEndpoints',
  profile: 'guardModel',
  checkTask: 'guardTask',
  checkActions: 'guardActions',
  scope: 'guardScope',
  instructions: 'instructions',
  searchUrl: 'searchUrl',
  keepDays: 'historyKeep',
};

interface Props {
  fileName: string;
  preview: BackupPreview;
  onConfirm(take: SettingName[]): void;
  onClose(): void;
}

/** What a restore would add, and a tick for each setting that it could change. */
export function RestorePreview({ fileName, preview, onConfirm, onClose }: Props) {
  const { conversations, routines, changes, expiring } = preview;
  const [taken, setTaken] = useState(changes.filter(({ suggested }) => suggested).map(({ name }) => name));
  const toggle = (name: SettingName) =>
    setTaken(taken.includes(name) ? taken.filter((each) => each !== name) : [...taken, name]);
  const lost = taken.includes('keepDays') ? expiring.ifTaken : expiring.ifKept;

  const details = (
    <div class="stack restore-preview">
      <p>{t('backupAdds', conversations, routines)}</p>
      {changes.length > 0 && <p>{t('backupChoose')}</p>}
      {changes.map((change) => (
        <Choice
          key={change.name}
          type="checkbox"
          label={t(LABELS[change.name])}
          hint={
            <>
              {describeChange(change, preview)}
              {change.risk && <strong data-risk={change.risk}>{t(`backupRisk_${change.risk}`)}</strong>}
            </>
          }
          checked={taken.includes(change.name)}
          onChange={() => toggle(change.name)}
        />
      ))}
      <strong role="status">{lost > 0 && t('backupExpiring', lost)}</strong>
    </div>
  );
  return (
    <Confirm
      look="primary"
      label={t('backupRestore')}
      details={details}
      onConfirm={() => onConfirm(taken)}
      onClose={onClose}
    >
      {t('backupRestoreAsk', fileName)}
    </Confirm>
  );
}

function describeChange({ name, from, to }: SettingChange, { profiles }: BackupPreview): string {
  function describe(value: SettingChange['to']): string {
    if (name === 'mode') return t(MODES[modeSchema.parse(value)].name);
    if (name === 'keepDays') return value ? t('historyKeepDays', Number(value)) : t('historyKeepAlways');
    if (typeof value === 'boolean') return t(value ? 'backupOn' : 'guardOff');
    if (typeof value === 'number') return value.toLocaleString(t('language'));
    if (Array.isArray(value)) return value.join(', ') || t('backupNone');
    const profile = (name === 'activeProfile' || name === 'profile') && profiles.find(({ id }) => id === value);
    if (!profile) return value || t('backupNone');
    // A name says nothing of where the tasks would go.
    const host = URL.parse(profile.baseUrl)?.host;
    return `${profile.name || profile.model}${host ? ` (${host})` : ''}`;
  }
  return `${describe(from)} → ${describe(to)}`;
}
