import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ReplyOf } from '../../utils/protocol/calls';
import type { Commands } from '../../utils/protocol/commands';
import { sendCommand } from '../client/commands';
import type { OwnWindow } from '../client/window';
import { isEscape } from '../composer/focus';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { HistoryRow } from './row';
import './history.css';

const PAGE = 30;

export function History({ own, onClose }: { own: OwnWindow; onClose(): void }) {
  const [asked, ask] = useState({ query: '', count: PAGE });
  const [found, setFound] = useState<ReplyOf<Commands, 'listConversations'>>();
  const { run, error } = useAction();
  const searchBox = useRef<HTMLInputElement>(null);
  const { id: shown, running } = own.conversation;

  useLayoutEffect(() => searchBox.current?.focus(), []);
  useEffect(() => {
    let isLatest = true;
    void run(() => sendCommand('listConversations', asked).then((reply) => isLatest && setFound(reply)));
    return () => {
      isLatest = false;
    };
  }, [asked, running.value]);

  async function open(conversation: string): Promise<void> {
    await sendCommand('showConversation', { windowId: own.id, conversation });
    onClose();
  }

  function refresh(): void {
    ask({ ...asked });
    // The control that had the focus may go with its row.
    searchBox.current?.focus({ preventScroll: true });
  }

  const { listings = [], total = 0 } = found ?? {};
  return (
    <section class="scroller history" aria-label={t('history')}>
      <div class="column">
        <div class="field">
          <input
            ref={searchBox}
            type="search"
            aria-label={t('historySearch')}
            placeholder={t('historySearch')}
            maxLength={500}
            onInput={({ currentTarget: { value } }) => ask({ query: value, count: PAGE })}
            onKeyDown={(event) => isEscape(event) && !asked.query && onClose()}
          />
        </div>
        <Notice tone="error">{error}</Notice>
        <p class={total > 0 ? 'unseen' : 'hint nothing'} role="status">
          {found && (total > 0 ? t('historyCount', total) : t(asked.query ? 'historyNoMatch' : 'historyEmpty'))}
        </p>
        <ul>
          {listings.map((listing) => (
            <HistoryRow
              key={listing.id}
              listing={listing}
              isShown={listing.id === shown.value}
              onOpen={() => run(() => open(listing.id))}
              onChange={refresh}
            />
          ))}
        </ul>
        {listings.length < total && (
          <button type="button" class="link earlier" onClick={() => ask({ ...asked, count: asked.count + 3 * PAGE })}>
            {t('showEarlier', total - listings.length)}
          </button>
        )}
      </div>
    </section>
  );
}
