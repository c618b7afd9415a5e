import { useLayoutEffect } from 'preact/hooks';
import { hostOf, isWebUrl } from '../../utils/lib/addresses';
import type { OwnWindow } from '../client/window';
import { t } from '../i18n';
import type { Draft } from './draft';

/** Says where a follow-up will be done, when that may not be the tab in front, and lets the user choose. */
export function FollowUpTab({ own, draft: { movesHere } }: { own: OwnWindow; draft: Draft }) {
  const [usual, inFront] = [own.conversationTab.value, own.activeTab.value];
  // The choice was about one tab, in one conversation.
  useLayoutEffect(() => {
    movesHere.value = false;
  }, [usual?.id, inFront?.id]);
  if (!usual || !inFront || usual === inFront || own.conversation.running.value) return null;

  const { title, url } = movesHere.value ? inFront : usual;
  return (
    <p class="follow-up-tab hint">
      <span class="clipped">{t('followUpIn', title || hostOf(url))}</span>
      {isWebUrl(inFront.url) && (
        <button type="button" class="link" onClick={() => (movesHere.value = !movesHere.value)}>
          {t(movesHere.value ? 'followUpThere' : 'followUpHere')}
        </button>
      )}
    </p>
  );
}
