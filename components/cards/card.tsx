import type { LucideIcon } from 'lucide-preact';
import { type ComponentChildren, type ComponentProps, createContext } from 'preact';
import { useContext, useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Answer } from '../../utils/protocol/cards';
import { focusTaskBox, isTyping } from '../composer/focus';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import './card.css';

/** A new card ignores presses for this long: they were meant for whatever was there before. */
const ARMING_MS = 600;

const Answering = createContext<{ isReady: boolean; give(answer: Answer): void }>({ isReady: false, give() {} });

export interface CardLink {
  id: string;
  kind: string;
  /** How many more cards wait behind this one. */
  others: number;
  /** In a batch, the rows that are not finished yet. */
  rowsLeft?: number;
  answer(answer: Answer): Promise<unknown>;
}

interface Props {
  link: CardLink;
  icon: LucideIcon;
  title: string;
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of every card. The focus goes to its text, never to a button, so that no stray key answers it. */
export function Card({ link, icon: Icon, title, actions, children }: Props) {
  const titleId = useId();
  const frame = useRef<HTMLElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const [isArmed, setArmed] = useState(false);
  const { run, pending, error } = useAction();
  const isReady = isArmed && !pending;

  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);

  useLayoutEffect(() => {
    const element = frame.current;
    if (link.kind !== 'question' && !isTyping()) body.current?.focus();
    return () => {
      if (element?.contains(document.activeElement)) focusTaskBox();
    };
  }, []);

  function give(answer: Answer): void {
    if (isReady) void run(() => link.answer(answer));
  }

  return (
    <section ref={frame} class="card" data-kind={link.kind} aria-labelledby={titleId}>
      <header>
        <Icon />
        <h2 id={titleId}>{title}</h2>
        {link.others > 0 && <span class="hint">{t('cardOthers', link.others)}</span>}
      </header>
      {/* biome-ignore lint/a11y: it scrolls, and holds the focus while the user reads */}
      <div ref={body} class="card-body" role="group" aria-labelledby={titleId} tabIndex={0} onKeyDown={passTypingOn}>
        {children}
      </div>
      <div class="card-actions">
        <Notice tone="error">{error}</Notice>
        <Answering.Provider value={{ isReady, give }}>{actions}</Answering.Provider>
      </div>
    </section>
  );
}

/** Someone who starts to type just as a card takes the focus meant the task box. */
function passTypingOn({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  if (/^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey) focusTaskBox();
}

export function useAnswering() {
  return useContext(Answering);
}

export function AnswerButton({ answer, ...rest }: ComponentProps<typeof Button> & { answer: Answer }) {
  const { isReady, give } = useAnswering();

  function press({ detail: clickCount }: MouseEvent): void {
    if (clickCount <= 1) give(answer);
  }

  return <Button aria-disabled={!isReady} onClick={press} {...rest} />;
}
