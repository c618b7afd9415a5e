import { AppWindow, FileText, type LucideIcon, Paperclip, X } from 'lucide-preact';
import { useId } from 'preact/hooks';
import { hostOf, isWebUrl } from '../../utils/lib/addresses';
import type { OwnWindow, Tab } from '../client/window';
import { IconButton } from '../controls/button';
import { FilePicker } from '../controls/file-picker';
import { t } from '../i18n';
import type { Draft } from './draft';

function Attachment({ icon: Icon, name, onRemove }: { icon: LucideIcon; name: string; onRemove(): void }) {
  return (
    <button type="button" class="chip" aria-label={t('removeNamed', name)} onClick={onRemove}>
      <Icon />
      <span class="clipped">{name}</span>
      <X />
    </button>
  );
}

export function Attachments({ draft: { files, tabs } }: { draft: Draft }) {
  if (files.value.length + tabs.value.length === 0) return null;
  return (
    <div class="row attachments">
      {files.value.map((file, index) => (
        <Attachment icon={FileText} name={file.name} onRemove={() => (files.value = files.value.toSpliced(index, 1))} />
      ))}
      {tabs.value.map((tab, index) => (
        <Attachment icon={AppWindow} name={tab.title} onRemove={() => (tabs.value = tabs.value.toSpliced(index, 1))} />
      ))}
    </div>
  );
}

export function AttachFiles({ onPick }: { onPick(files: File[]): void }) {
  return (
    <FilePicker multiple onPick={onPick}>
      {(open) => <IconButton icon={Paperclip} label={t('attachFiles')} onClick={open} />}
    </FilePicker>
  );
}

export function AttachTabs({ own, draft }: { own: OwnWindow; draft: Draft }) {
  const id = useId();
  const others = own.tabs.value.filter((tab) => tab !== own.activeTab.value && isWebUrl(tab.url));

  function setAttached(tab: Tab, isAttached: boolean): void {
    const rest = draft.tabs.value.filter((attached) => attached.id !== tab.id);
    draft.tabs.value = isAttached ? [...rest, tab] : rest;
  }

  return (
    <>
      <IconButton icon={AppWindow} label={t('attachTabs')} popovertarget={id} />
      <fieldset id={id} class="tab-picker" popover="auto" aria-label={t('attachTabs')}>
        <p class="hint">{t(others.length > 0 ? 'attachTabsHint' : 'attachTabsNone')}</p>
        {others.map((tab) => (
          <label key={tab.id}>
            <input
              type="checkbox"
              checked={draft.tabs.value.some((attached) => attached.id === tab.id)}
              onChange={(event) => setAttached(tab, event.currentTarget.checked)}
            />
            <span class="clipped">{tab.title}</span>
            <span class="clipped hint">{hostOf(tab.url)}</span>
          </label>
        ))}
      </fieldset>
    </>
  );
}
