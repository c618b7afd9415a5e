import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import './disclosure.css';

interface Props {
  summary: ComponentChildren;
  /** Whether it is open for as long as the user has not chosen. */
  openByDefault?: boolean;
  children: ComponentChildren;
}

/** Its children are rendered only while it is open, so what is folded away costs nothing. */
export function Disclosure({ summary, openByDefault = false, children }: Props) {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? openByDefault;
  return (
    <>
      <button type="button" class="disclosure" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        {summary}
        <ChevronRight class="chevron" />
      </button>
      {isOpen && children}
    </>
  );
}
