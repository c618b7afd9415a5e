import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export const loadBinary = (): Uint8Array<ArrayBuffer> =>
  readFileSync(createRequire(import.meta.url).resolve('chardetng-wasm/dist/chardetng_wasm_bg.wasm'));
