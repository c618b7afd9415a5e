import { ListChecks, type LucideIcon, Scale, ShieldCheck, Table } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Draft } from '../composer/draft';
import { focusTaskBox } from '../composer/focus';
import { Button } from '../controls/button';
import { type MessageKey, t } from '../i18n';

const EXAMPLES: [LucideIcon, MessageKey][] = [
  [ListChecks, 'exampleSummary'],
  [Table, 'exampleTable'],
  [Scale, 'exampleCompare'],
];

export function Greeting({ title, children }: { title: MessageKey; children: ComponentChildren }) {
  return (
    <div class="scroller">
      <div class="column welcome stack">
        <img src="/icon/icon.svg" alt="" width={40} height={40} />
        <h2>{t(title)}</h2>
        {children}
      </div>
    </div>
  );
}

export function Welcome({ draft }: { draft: Draft }) {
  function take(example: MessageKey): void {
    draft.text.value = t(example);
    focusTaskBox();
  }

  return (
    <Greeting title="welcomeTitle">
      <div class="examples">
        {EXAMPLES.map(([icon, example]) => (
          <Button key={example} icon={icon} onClick={() => take(example)}>
            {t(example)}
          </Button>
        ))}
      </div>
      <p class="hint promise">
        <ShieldCheck />
        {t('welcomePromise')}
      </p>
    </Greeting>
  );
}
