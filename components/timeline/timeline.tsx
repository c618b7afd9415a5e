import { useComputed } from '@preact/signals';
import type { Block } from '../../utils/journal/timeline';
import type { Conversation } from '../client/conversation';
import { t } from '../i18n';
import { Markdown } from '../markdown/markdown';
import { RunEnding } from './ending';
import { FileList } from './files';
import { Latest } from './latest';
import { Work } from './work';
import './timeline.css';

const SHOWN_BLOCKS = 60;

export function Timeline({ conversation }: { conversation: Conversation }) {
  const blocks = conversation.timeline.value;
  const activeBlocks = blocks.slice(blocks.findLastIndex(({ kind }) => kind === 'end') + 1);

  function renderBlock(block: Block) {
    switch (block.kind) {
      case 'message':
        return (
          <li key={block.key} class="message">
            <p class="verbatim">{block.event.text}</p>
            {block.startsRoutine && <p class="hint">{t('routineLabel')}</p>}
            <FileList files={block.event.files} />
          </li>
        );
      case 'work':
        return <Work key={block.key} activities={block.activities} isActive={activeBlocks.includes(block)} />;
      case 'end':
        return (
          <li key={block.key}>
            <RunEnding end={block} isLatest={block === blocks.at(-1)} />
          </li>
        );
    }
  }

  return (
    <>
      <div aria-busy={!conversation.isWhole.value}>
        <Latest class="timeline" items={blocks} count={SHOWN_BLOCKS}>
          {renderBlock}
        </Latest>
      </div>
      <Draft conversation={conversation} />
    </>
  );
}

/** Apart from the rest, so that a streaming reply redraws nothing else. */
function Draft({ conversation }: { conversation: Conversation }) {
  const text = useComputed(() => conversation.running.value && conversation.live.value.draft).value;
  if (!text) return null;
  return (
    <div class="draft">
      <Markdown text={text} />
    </div>
  );
}
