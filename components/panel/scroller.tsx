import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_END_PX = 40;

interface Props {
  /** Each change of this number brings the end back into view. */
  returnToEnd: number;
  children: ComponentChildren;
}

/** Keeps the end of its content in view, until the user scrolls up or opens something to read it. */
export function Scroller({ returnToEnd, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (frame.current ? followEnd(frame.current) : undefined), [returnToEnd]);
  return (
    <div ref={frame} class="scroller">
      <div class="column">{children}</div>
    </div>
  );
}

function followEnd(frame: HTMLElement): () => void {
  let isFollowing = true;
  let last = { top: 0, height: frame.clientHeight };
  const listening = new AbortController();
  const isNearEnd = () => frame.scrollHeight - frame.scrollTop - frame.clientHeight < NEAR_END_PX;

  function onScroll(): void {
    // Content may have grown since we scrolled, so only a move upwards counts as leaving the end.
    // When one card makes way for another, the frame changes its height and that move is the browser's.
    const now = { top: frame.scrollTop, height: frame.clientHeight };
    if (isNearEnd()) isFollowing = true;
    else if (now.top < last.top && now.height === last.height) isFollowing = false;
    last = now;
  }

  function onClick(): void {
    isFollowing = false;
    requestAnimationFrame(() => (isFollowing = isNearEnd()));
  }

  frame.addEventListener('scroll', onScroll, { signal: listening.signal });
  frame.addEventListener('click', onClick, { signal: listening.signal });
  const observer = new ResizeObserver(() => {
    if (isFollowing) frame.scrollTop = frame.scrollHeight;
    last = { top: frame.scrollTop, height: frame.clientHeight };
  });
  for (const element of [frame, ...frame.children]) observer.observe(element);
  return () => {
    listening.abort();
    observer.disconnect();
  };
}
