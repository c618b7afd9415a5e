import { ancestorsOf, focusedElement } from '../dom/tree';

const INPUT_EVENTS = ['pointerover', 'pointerdown', 'keydown'];
const LONGEST_AWAITED_MS = 1000;
/** A transition of these changes nothing that can be read or clicked. Most buttons have one on hover and focus. */
const DECORATIVE = /color|shadow|^(background|border|outline|fill|stroke|filter|text-decoration)/;

/** The transitions and animations that an action starts. */
export class Animations {
  private readonly earlier = new WeakSet(document.getAnimations());
  /** A document lists none of its shadow trees' animations, so those that the action has touched are asked too. */
  private readonly roots = new Set<Document | ShadowRoot>([document]);

  /** Runs `events`, and notes the shadow trees that they pass through. */
  follow<T>(events: () => T): T {
    const done = new AbortController();
    const note = (event: Event) => this.noteRoots(event.composedPath());
    for (const type of INPUT_EVENTS) window.addEventListener(type, note, { capture: true, signal: done.signal });
    try {
      return events();
    } finally {
      done.abort();
    }
  }

  running(): Animation[] {
    const focused = focusedElement();
    if (focused) this.noteRoots([...ancestorsOf(focused)].map((element) => element.getRootNode()));
    return [...this.roots].flatMap((root) => root.getAnimations()).filter((animation) => this.isAwaited(animation));
  }

  private noteRoots(nodes: EventTarget[]): void {
    for (const node of nodes) if (node instanceof ShadowRoot) this.roots.add(node);
  }

  private isAwaited(animation: Animation): boolean {
    if (this.earlier.has(animation) || animation.playState !== 'running') return false;
    if (animation instanceof CSSTransition && DECORATIVE.test(animation.transitionProperty)) return false;
    const end = animation.effect?.getComputedTiming().endTime;
    return typeof end === 'number' && end <= LONGEST_AWAITED_MS;
  }
}

/** A hidden page paints no frames, so it would never hear that an animation has ended, and its menus would stay. */
export function skipToEnd(animation: Animation): void {
  const { target, pseudoElement } = animation.effect as KeyframeEffect;
  const elapsedTime = Number(animation.effect?.getComputedTiming().activeDuration) / 1000;
  const ended = { bubbles: true, elapsedTime, pseudoElement: pseudoElement ?? '' };
  animation.finish();
  if (animation instanceof CSSTransition) {
    // Its end is the plain style anyway, and this way the page is not told twice.
    animation.cancel();
    target?.dispatchEvent(
      new TransitionEvent('transitionend', { ...ended, propertyName: animation.transitionProperty }),
    );
  } else if (animation instanceof CSSAnimation) {
    target?.dispatchEvent(new AnimationEvent('animationend', { ...ended, animationName: animation.animationName }));
  } else {
    animation.dispatchEvent(new AnimationPlaybackEvent('finish'));
    // Firefox sends its own a second or so later.
    animation.addEventListener('finish', (event) => event.stopImmediatePropagation(), { capture: true, once: true });
  }
}
