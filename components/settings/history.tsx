import { Download, Trash2, Upload } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Failure } from '../../utils/lib/failure';
import type { SettingsView } from '../../utils/protocol/commands';
import { type BackupPreview, MAX_BACKUP_BYTES, type SettingName } from '../../utils/protocol/history';
import { sendCommand } from '../client/commands';
import { saveSettings } from '../client/settings';
import { Button } from '../controls/button';
import { useDeletion } from '../controls/confirm';
import { Select } from '../controls/fields';
import { FilePicker } from '../controls/file-picker';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatSize } from '../format';
import { backUp } from '../history/export';
import { t } from '../i18n';
import { RestorePreview } from './restore-preview';
import { useSave } from './section';

const KEEP_DAYS = [0, 365, 90, 30, 7];

export function HistorySettings({ view }: { view: SettingsView }) {
  return (
    <>
      <Retention saved={view.settings.keepDays} />
      <Backups />
    </>
  );
}

/** A time takes effect only once it is confirmed, since an arrow key passes through each of them. */
function Retention({ saved }: { saved: number }) {
  const [chosen, choose] = useState<number>();
  const save = useSave();
  const clearing = useDeletion(t('historyClearAsk'), () => save(() => sendCommand('clearHistory', {})));
  const keep = (keepDays: number) => save(() => saveSettings({ keepDays }));
  return (
    <>
      <Select
        label={t('historyKeep')}
        hint={t('historyKeepHint')}
        value={chosen ?? saved}
        onChange={({ currentTarget: { value } }) => choose(Number(value))}
      >
        {[...new Set([...KEEP_DAYS, saved])].map((days) => (
          <option key={days} value={days}>
            {days === 0 ? t('historyKeepAlways') : t('historyKeepDays', days)}
          </option>
        ))}
      </Select>
      <div class="row">
        {chosen !== undefined && chosen !== saved && (
          <Button look={chosen === 0 ? 'primary' : 'danger'} onClick={() => keep(chosen)}>
            {chosen === 0 ? t('save') : t('historyKeepApply', chosen)}
          </Button>
        )}
        <Button icon={Trash2} onClick={clearing.ask}>
          {t('historyClear')}
        </Button>
      </div>
      {clearing.view}
    </>
  );
}

function Backups() {
  const [picked, pick] = useState<{ file: File; preview: BackupPreview }>();
  const [progress, setProgress] = useState<number>();
  const [report, setReport] = useState<string>();
  const { run, pending, error } = useAction();

  function start(work: () => Promise<void>): void {
    setReport(undefined);
    setProgress(undefined);
    void run(work);
  }

  async function preview(file: File): Promise<void> {
    pick(undefined);
    if (file.size > MAX_BACKUP_BYTES) throw new Failure(t('errorBackupSize', formatSize(MAX_BACKUP_BYTES)));
    pick({ file, preview: await withUrl(file, (url) => sendCommand('previewBackup', { url })) });
  }

  async function restore(file: File, take: SettingName[]): Promise<void> {
    const added = await withUrl(file, (url) => sendCommand('restoreBackup', { url, take }));
    setReport(t('backupRestored', added.conversations, added.routines));
  }

  return (
    <fieldset class="text-list">
      <legend>{t('backup')}</legend>
      <p class="hint">{t('backupHint')}</p>
      <div class="row">
        <Button icon={Download} aria-disabled={pending} onClick={() => pending || start(() => backUp(setProgress))}>
          {t('backupMake')}
        </Button>
        <FilePicker accept=".json" onPick={([file]) => file && start(() => preview(file))}>
          {(open) => (
            <Button icon={Upload} aria-disabled={pending} onClick={() => pending || open()}>
              {t('backupPick')}
            </Button>
          )}
        </FilePicker>
        {pending && <progress aria-label={t('stateRunning')} value={progress} />}
      </div>
      {picked && (
        <RestorePreview
          fileName={picked.file.name}
          preview={picked.preview}
          onConfirm={(take) => start(() => restore(picked.file, take))}
          onClose={() => pick(undefined)}
        />
      )}
      <Notice tone="success">{report}</Notice>
      <Notice tone="error">{error}</Notice>
    </fieldset>
  );
}

function withUrl<Value>(file: File, use: (url: string) => Promise<Value>): Promise<Value> {
  const url = URL.createObjectURL(file);
  return use(url).finally(() => URL.revokeObjectURL(url));
}
