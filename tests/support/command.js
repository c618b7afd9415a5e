import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../../cli/paths';

const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The words that `npm run` would run for this script. Without npm between, a signal reaches the command itself. */
export function commandLine(script) {
  const [, ...args] = scripts[script].split(' ');
  return [process.execPath, ...args];
}

/** Starts a program in the project's folder, with none of the developer's own OPENAI_ variables. */
export function startProgram([program, ...args], env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OPENAI_'));
  const child = spawn(program, args, { cwd: ROOT, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  return { child, output, exited };
}

/** Runs `npm run task` against a scripted model. Gives its exit code, its output and, with --json, its events. */
export async function runTask(model, args, env) {
  const modelFlags = ['--base-url', model.baseUrl, '--model', model.profile.model];
  const result = await startProgram([...commandLine('task'), ...modelFlags, ...args], env).exited;
  const lines = args.includes('--json') ? result.stdout.split('\n').slice(0, -1) : [];
  return { ...result, events: lines.map((line) => JSON.parse(line)) };
}
