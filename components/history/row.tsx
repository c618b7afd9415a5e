import { Download, Ellipsis, Pencil, Trash2 } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hostOf, isWebUrl } from '../../utils/lib/addresses';
import { inOrder } from '../../utils/lib/text';
import { type Listing, MAX_TITLE_LENGTH } from '../../utils/protocol/history';
import { sendCommand } from '../client/commands';
import { isEscape } from '../composer/focus';
import { Button, IconButton } from '../controls/button';
import { Confirm } from '../controls/confirm';
import { Form } from '../controls/form';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatMoment, joinFacts } from '../format';
import { t } from '../i18n';
import { exportConversation } from './export';

const EXPORTS = [
  ['md', 'Markdown'],
  ['json', 'JSON'],
] as const;

interface Props {
  listing: Listing;
  isShown: boolean;
  onOpen(): void;
  /** It was renamed or deleted. */
  onChange(): void;
}

export function HistoryRow({ listing, isShown, onOpen, onChange }: Props) {
  const [isExpanded, setExpanded] = useState(false);
  const { state, url, updatedAt } = listing;
  const title = inOrder(listing.title);
  return (
    <li class="listing">
      <button type="button" class="disclosure" aria-current={isShown} title={title} onClick={onOpen}>
        <span class="clipped">{title}</span>
        <span class="clipped hint">
          {joinFacts(state === 'running' && t('stateRunning'), formatMoment(updatedAt), isWebUrl(url) && hostOf(url))}
        </span>
      </button>
      <IconButton
        icon={Ellipsis}
        label={t('historyActions', title)}
        aria-expanded={isExpanded}
        onClick={() => setExpanded(!isExpanded)}
      />
      {isExpanded && <Actions listing={listing} onChange={onChange} />}
    </li>
  );
}

function Actions({ listing, onChange }: Pick<Props, 'listing' | 'onChange'>) {
  const [doing, setDoing] = useState<'renaming' | 'deleting'>();
  const { run, error } = useAction();
  const { id: conversation } = listing;
  const close = () => setDoing(undefined);
  const remove = () => run(() => sendCommand('deleteConversation', { conversation }).then(onChange));
  const rename = (title: string) =>
    run(() => sendCommand('renameConversation', { conversation, title }).then(close).then(onChange));
  return (
    <div class="listing-actions">
      <div class="row">
        <Button icon={Pencil} onClick={() => setDoing('renaming')}>
          {t('historyRename')}
        </Button>
        <Button icon={Trash2} onClick={() => setDoing('deleting')}>
          {t('delete')}
        </Button>
        {EXPORTS.map(([format, name]) => (
          <Button
            key={format}
            icon={Download}
            aria-label={t('exportAs', name)}
            onClick={() => run(() => exportConversation(listing, format))}
          >
            {name}
          </Button>
        ))}
      </div>
      {doing === 'renaming' && <RenameForm title={listing.title} onRename={rename} onClose={close} />}
      {doing === 'deleting' && (
        <Confirm label={t('deleteForGood')} onConfirm={remove} onClose={close}>
          {t('historyDeleteAsk')}
        </Confirm>
      )}
      <Notice tone="error">{error}</Notice>
    </div>
  );
}

function RenameForm({ title, onRename, onClose }: { title: string; onRename(title: string): void; onClose(): void }) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);

  return (
    <Form class="row" onSubmit={() => onRename(box.current?.value ?? title)}>
      <div class="field">
        <input
          ref={box}
          aria-label={t('historyTitle')}
          required
          pattern=".*\S.*"
          maxLength={MAX_TITLE_LENGTH}
          defaultValue={title}
          onKeyDown={(event) => isEscape(event) && onClose()}
        />
      </div>
      <Button type="submit" look="primary">
        {t('save')}
      </Button>
    </Form>
  );
}
