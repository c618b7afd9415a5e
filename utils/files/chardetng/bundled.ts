import dataUrl from 'chardetng-wasm/dist/chardetng_wasm_bg.wasm?url&inline';

export const loadBinary = (): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (letter) => letter.charCodeAt(0));
