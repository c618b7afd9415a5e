// Runs in the offscreen page. Each script gets a worker of its own, so it blocks nothing and can be ended at any time.
import { Failure } from '../lib/failure';
import { parseJson } from '../lib/text';
import type { Handlers } from '../protocol/calls';
import { type OffscreenCalls, scriptStepSchema } from '../protocol/offscreen';

const WORKER = '/script-worker.js';
const SANDBOXED_PAGE = '/sandbox.html';

interface ScriptWorker {
  port: Worker | MessagePort;
  end(): void;
}

export function createScriptHandlers(): Pick<Handlers<OffscreenCalls>, 'stepScript' | 'endScript'> {
  const workers = new Map<string, Promise<ScriptWorker>>();
  return {
    async stepScript({ script, input }) {
      if ('code' in input) workers.set(script, import.meta.env.FIREFOX ? startWorker() : startSandboxedWorker());
      const { port } = (await workers.get(script)) ?? {};
      if (!port) throw new Failure('The script has ended.');
      const answer = await new Promise((resolve) => {
        port.onmessage = ({ data }: MessageEvent) => resolve(data);
        port.addEventListener('error', resolve);
        port.postMessage(input);
      });
      const { data: step } = scriptStepSchema.safeParse(parseJson(String(answer)));
      if (!step) throw new Failure('The script broke its interpreter.');
      return step;
    },
    async endScript({ script }) {
      const worker = workers.get(script);
      workers.delete(script);
      (await worker)?.end();
      return {};
    },
  };
}

/** Firefox has no sandboxed pages. Its workers have no extension API either. */
async function startWorker(): Promise<ScriptWorker> {
  const worker = new Worker(WORKER);
  return { port: worker, end: () => worker.terminate() };
}

async function startSandboxedWorker(): Promise<ScriptWorker> {
  const source = await (await fetch(WORKER)).blob();
  const frame = Object.assign(document.createElement('iframe'), { src: SANDBOXED_PAGE });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(source, '*', [port2]);
  return { port: port1, end: () => frame.remove() };
}
