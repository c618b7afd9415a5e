import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cacheDirectory } from '../../cli/paths';
import { startServer } from '../apps/server-process.js';
import { requireCondaProgram } from '../support/packages.js';
import { puppetModel } from './puppet-model.js';

export const CACHE = join(cacheDirectory(), 'llama.cpp');
const CONTEXT = 24_576;

export function obtainServer() {
  if (process.env.LLAMA_SERVER) return process.env.LLAMA_SERVER;
  if (spawnSync('llama-server', ['--version']).status === 0) return 'llama-server';
  return requireCondaProgram(join(CACHE, 'env'), 'llama-server', ['llama.cpp=*=cpu*']);
}

function obtainModel() {
  const named = process.env.LLAMA_MODEL;
  if (named && !existsSync(named)) throw new Error(`LLAMA_MODEL names ${named}, which does not exist.`);
  if (named) return resolve(named);
  const file = join(CACHE, 'puppet.gguf');
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(file, puppetModel());
  return file;
}

/** Runs a real llama.cpp server on a free port of loopback. */
export async function serveLlama(model, flags) {
  const place = ['--host', '127.0.0.1', '--port', '0'];
  const args = ['--model', model, '--jinja', '--parallel', '1', ...place, ...flags];
  const { match, stop } = await startServer(obtainServer(), args, /server is listening on (\S+)\s/);
  return { origin: match[1], close: stop };
}

/** One server for all the tests. */
export async function setup({ provide }) {
  const { origin, close } = await serveLlama(obtainModel(), ['--ctx-size', `${CONTEXT}`]);
  provide('llama', { origin, context: CONTEXT, isPuppet: !process.env.LLAMA_MODEL });
  return close;
}
