import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { WrongCall } from '../../cli/common/flags';
import { CACHE, obtainServer, serveLlama } from './server.js';
import { smolLmModel } from './smollm.js';

const CONTEXT = 4096;

function quantized(folder) {
  const [whole, small] = ['bf16', 'q8_0'].map((kind) => join(CACHE, `${basename(folder)}.${kind}.gguf`));
  if (existsSync(small)) return small;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(whole, smolLmModel(folder));
  execFileSync(obtainServer().replace(/server(?=[^/\\]*$)/, 'quantize'), [whole, small, 'Q8_0'], { stdio: 'pipe' });
  rmSync(whole);
  return small;
}

/** Serves a GGUF file, or a folder with a SmolLM2 model, with its own chat template and a fixed seed. */
export async function serveTrainedModel(path, context = CONTEXT) {
  if (!existsSync(path)) throw new WrongCall(`--llama names ${path}, which does not exist.`);
  const file = statSync(path).isDirectory() ? quantized(path) : path;
  const { origin, close } = await serveLlama(file, ['--ctx-size', `${context}`, '--seed', '1']);
  return { choice: { provider: 'llamacpp', baseUrl: origin, model: basename(path) }, close };
}
