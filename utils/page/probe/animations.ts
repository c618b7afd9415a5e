const LONGEST_AWAITED_MS = 1000;
/** A transition of these changes nothing that can be read or clicked. Most buttons have one on hover and focus. */
const DECORATIVE = /color|shadow|^(background|border|outline|fill|stroke|filter|text-decoration)/;

/** The transitions and animations that an action starts. */
export class Animations {
  private readonly earlier = new WeakSet(document.getAnimations());

  areRunning(): boolean {
    return document.getAnimations().some((animation) => this.isAwaited(animation));
  }

  private isAwaited(animation: Animation): boolean {
    if (this.earlier.has(animation) || animation.playState !== 'running') return false;
    if (animation instanceof CSSTransition && DECORATIVE.test(animation.transitionProperty)) return false;
    const end = animation.effect?.getComputedTiming().endTime;
    return typeof end === 'number' && end <= LONGEST_AWAITED_MS;
  }
}
