// Firefox's encoding detector. Its package imports WebAssembly as a module, which neither Node 20 nor a service worker
// can do, so it is instantiated here, on first use.
import type * as Exports from 'chardetng-wasm/dist/chardetng_wasm_bg.wasm';
import { loadBinary } from '#chardetng';

const IMPORTS = { './chardetng_wasm_bg.js': { __wbindgen_throw() {} } };
const TRUE = 1;
/** It reads ASCII fast, and from the first other byte only 2 MB a second. */
const SAMPLE_BYTES = 100_000;
let compiled: WebAssembly.Module | undefined;

/** A label for `TextDecoder`. The encodings of `topLevelDomain`'s country win a close call. */
export function detectEncoding(bytes: Uint8Array, topLevelDomain: string): string {
  compiled ??= new WebAssembly.Module(loadBinary());
  // An instance serves once, so nothing in it needs freeing.
  const wasm = new WebAssembly.Instance(compiled, IMPORTS).exports as unknown as typeof Exports;
  function pass(data: Uint8Array): [number, number] {
    const address = wasm.__wbindgen_malloc(data.length);
    new Uint8Array(wasm.memory.buffer).set(data, address);
    return [address, data.length];
  }
  const [detector, result] = [wasm.encodingdetector_new(), wasm.__wbindgen_malloc(8)];
  const sample = bytes.subarray(0, bytes.findIndex((byte) => byte > 0x7f) + SAMPLE_BYTES);
  wasm.encodingdetector_feed(detector, ...pass(sample), Number(sample.length === bytes.length));
  wasm.encodingdetector_guess(result, detector, ...pass(new TextEncoder().encode(topLevelDomain)), TRUE);
  const [address, length] = new Uint32Array(wasm.memory.buffer, result, 2);
  return new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, address, length));
}
