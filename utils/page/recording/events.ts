type Listener<Type extends keyof WindowEventMap> = (event: WindowEventMap[Type]) => void;

/** Listens ahead of the page's own elements, and to the user's real input alone. */
export function trustedEvents(signal: AbortSignal) {
  return <Type extends keyof WindowEventMap>(type: Type, listener: Listener<Type>): void =>
    window.addEventListener(type, (event) => event.isTrusted && listener(event), { capture: true, signal });
}
