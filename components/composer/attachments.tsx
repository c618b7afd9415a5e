import type { Signal } from '@preact/signals';
import { AppWindow, FileText, FileX, type LucideIcon, Paperclip, X } from 'lucide-preact';
import { useId } from 'preact/hooks';
import { hostOf, isWebUrl } from '../../utils/lib/addresses';
import type { OwnWindow, Tab } from '../client/window';
import { IconButton } from '../controls/button';
import { FilePicker } from '../controls/file-picker';
import { Notice } from '../controls/notice';
import { t } from '../i18n';
import type { Draft } from './draft';

/** A chip for each item of `list`. Pressing one removes it. */
function chipsFor<Item>(list: Signal<Item[]>, Icon: LucideIcon, nameOf: (item: Item) => string) {
  return list.value.map(nameOf).map((name, index) => (
    <button
      type="button"
      class="chip"
      aria-label={t('removeNamed', name)}
      onClick={() => (list.value = list.value.toSpliced(index, 1))}
    >
      <Icon />
      <span class="clipped">{name}</span>
      <X />
    </button>
  ));
}

export function Attachments({ draft: { files, tabs, lostFiles } }: { draft: Draft }) {
  const lost = chipsFor(lostFiles, FileX, String);
  const attached = [
    ...chipsFor(files, FileText, ({ name }) => name),
    ...chipsFor(tabs, AppWindow, ({ title }) => title),
  ];
  return (
    <>
      {lost.length > 0 && (
        <Notice tone="warning">
          <p>{t('attachAgain')}</p>
          <div class="row attachments">{lost}</div>
        </Notice>
      )}
      {attached.length > 0 && <div class="row attachments">{attached}</div>}
    </>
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
