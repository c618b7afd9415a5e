// biome-ignore-all lint/suspicious/noShadowRestrictedNames: they stand in for those globals
// The probe shares its globals with the page, which may have a `const URL` or a `function Map` of its own.
// The build (wxt.config.ts) makes these names mean these values throughout the probe.

export const URL = nativeGlobal('webkitURL');
export const Map = nativeGlobal('Map');
export const Set = nativeGlobal('Set');
export const Node = nativeGlobal('Node');
export const Element = nativeGlobal('Element');
export const Document = nativeGlobal('Document');
export const File = nativeGlobal('File');
export const Headers = nativeGlobal('Headers');
export const Response = nativeGlobal('Response');
export const Worker = nativeGlobal('Worker');
export const Storage = nativeGlobal('Storage');
export const WebSocket = nativeGlobal('WebSocket');
export const Event = nativeGlobal('Event');
export const crypto = nativeGlobal('crypto');
export const navigation = nativeGlobal('navigation');
export const performance = nativeGlobal('performance');

function nativeGlobal(name: string): unknown {
  const own = Object.getOwnPropertyDescriptor(window, name);
  const definition = own?.get ?? own?.value;
  const isIntact = !own || (typeof definition === 'function' && /\[native code]/.test(String(definition)));
  return isIntact ? Reflect.get(window, name) : borrow(name);
}

/** A new frame has the browser's own definition. */
function borrow(name: string): unknown {
  const frame = document.documentElement.appendChild(document.createElement('iframe'));
  try {
    const fresh = Object.getOwnPropertyDescriptor(frame.contentWindow, name);
    return fresh?.get ? fresh.get.call(window) : fresh?.value;
  } catch {
    // A sandboxed page may not look into its own frames.
    return Reflect.get(window, name);
  } finally {
    frame.remove();
  }
}
