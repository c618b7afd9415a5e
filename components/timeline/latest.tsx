import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n';

const PAGE = 100;

interface Props<Item> {
  items: Item[];
  /** How many are shown until the user asks for more. */
  count: number;
  class: string;
  children(item: Item): ComponentChildren;
}

/** The end of a list that may be thousands long. Earlier items are added a page at a time. */
export function Latest<Item>({ items, count, class: className, children }: Props<Item>) {
  const [chosenStart, setChosenStart] = useState<number>();
  const start = chosenStart ?? Math.max(0, items.length - count);
  return (
    <ol class={className}>
      {start > 0 && (
        <li>
          <button type="button" class="link earlier" onClick={() => setChosenStart(Math.max(0, start - PAGE))}>
            {t('showEarlier', start)}
          </button>
        </li>
      )}
      {items.slice(start).map(children)}
    </ol>
  );
}
