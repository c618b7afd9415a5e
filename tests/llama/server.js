import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cacheDirectory } from '../../cli/paths';
import { puppetModel } from './puppet-model.js';

export const CACHE = join(cacheDirectory(), 'llama.cpp');
const CONTEXT = 24_576;

const runs = (program) => spawnSync(program, ['--version']).status === 0;

export function obtainServer() {
  const cached = join(CACHE, 'env', 'bin', 'llama-server');
  const found = process.env.LLAMA_SERVER ?? ['llama-server', cached].find(runs);
  if (found) return found;
  if (!runs('micromamba')) {
    throw new Error('This test needs llama-server. Put it or micromamba on the PATH, or name it in LLAMA_SERVER.');
  }
  console.error(`Installing conda-forge's llama.cpp into ${CACHE}`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const create = ['create', '--yes', '--quiet', '--prefix', join(CACHE, 'env'), ...channel, 'llama.cpp=*=cpu*'];
  if (spawnSync('micromamba', create, { stdio: 'inherit' }).status !== 0)
    throw new Error('Could not install llama.cpp.');
  return cached;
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
  const server = spawn(obtainServer(), ['--model', model, '--jinja', '--parallel', '1', ...place, ...flags], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(server, 'exit');
  const origin = await new Promise((found, fail) => {
    let log = '';
    server.stderr.on('data', (text) => {
      log = (log + text).slice(-4000);
      const address = /server is listening on (\S+)\s/.exec(log)?.[1];
      if (address) found(address);
    });
    exited.then(() => fail(new Error(`llama-server ended before it listened:\n${log}`)), fail);
  });
  async function close() {
    server.kill();
    await exited;
  }
  return { origin, close };
}

/** One server for all the tests. */
export async function setup({ provide }) {
  const { origin, close } = await serveLlama(obtainModel(), ['--ctx-size', `${CONTEXT}`]);
  provide('llama', { origin, context: CONTEXT, isPuppet: !process.env.LLAMA_MODEL });
  return close;
}
