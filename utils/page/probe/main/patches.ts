/** Stands in for a page's function. `original` calls that function on the same receiver. */
type Wrapper<Self, Original> = Original extends (...args: infer Args) => infer Result
  ? (original: (...args: Args) => Result, args: Args, self: Self) => Result
  : never;

/** Every change that the probe makes to a page, so that all of it can be undone. */
export class Patches {
  private readonly removal = new AbortController();
  private readonly undos: (() => void)[] = [];

  onRemoval(undo: () => void): void {
    this.undos.push(undo);
  }

  /** A proxy keeps the function's name, length and own properties. References saved by the page outlive the probe. */
  wrap<Owner extends object, Name extends keyof Owner>(
    owner: Owner,
    name: Name,
    wrapper: Wrapper<Owner, Owner[Name]>,
  ): void {
    const original = owner[name];
    const { signal } = this.removal;
    const proxy = new Proxy(original as (...args: unknown[]) => unknown, {
      apply(target, self, args) {
        const callOriginal = (...given: unknown[]) => Reflect.apply(target, self, given);
        return signal.aborted ? callOriginal(...args) : wrapper(callOriginal, args, self);
      },
    });
    Reflect.set(owner, name, proxy);
    this.onRemoval(() => {
      // If the page has since put its own wrapper on top, that stays, and ours only passes calls on.
      if (owner[name] === proxy) owner[name] = original;
    });
  }

  /** A page may declare a function of its own under such a name. That makes the property fixed, and it is left alone. */
  wrapWindow<Name extends 'open' | 'alert' | 'confirm' | 'prompt' | 'print'>(
    name: Name,
    wrapper: Wrapper<Window, Window[Name]>,
  ): void {
    const scope: Window = window;
    if (Object.getOwnPropertyDescriptor(scope, name)?.configurable !== false) this.wrap(scope, name, wrapper);
  }

  /** `wrapper` gets a function that sets the property to the value that the page gave. */
  wrapSetter<Owner extends object>(
    owner: Owner,
    name: string,
    wrapper: (set: () => void, value: unknown, self: Owner) => void,
  ): void {
    const original = Object.getOwnPropertyDescriptor(owner, name);
    if (!original?.configurable) return;
    const { signal } = this.removal;
    function set(this: Owner, value: unknown): void {
      const setOriginal = () => original?.set?.call(this, value);
      if (signal.aborted) setOriginal();
      else wrapper(setOriginal, value, this);
    }
    Object.defineProperty(owner, name, { ...original, set });
    this.onRemoval(() => {
      if (Object.getOwnPropertyDescriptor(owner, name)?.set === set) Object.defineProperty(owner, name, original);
    });
  }

  /** `wrapper` gets the property's value, and gives what the page is to see. */
  wrapGetter(owner: object, name: string, wrapper: (value: object) => object): void {
    const original = Object.getOwnPropertyDescriptor(owner, name);
    if (!original?.configurable) return;
    function get(this: object): object {
      return wrapper(original?.get?.call(this));
    }
    Object.defineProperty(owner, name, { ...original, get });
    this.onRemoval(() => {
      if (Object.getOwnPropertyDescriptor(owner, name)?.get === get) Object.defineProperty(owner, name, original);
    });
  }

  listen<Kind extends Event>(target: EventTarget, type: string, listener: (event: Kind) => void): void {
    target.addEventListener(type, listener as EventListener, { capture: true, signal: this.removal.signal });
  }

  remove(): void {
    this.removal.abort();
    // Last first, since one of our wrappers may lie on another.
    for (const undo of this.undos.splice(0).reverse()) undo();
  }
}
