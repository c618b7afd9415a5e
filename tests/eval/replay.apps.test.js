import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../cli/paths';
import { BROWSERS } from '../support/browsers.js';

/** The lines that `npm run eval` prints as JSON, whatever its exit code. */
async function evaluate(...flags) {
  const args = ['run', '-s', 'eval', '--', '--json', ...flags];
  const { stdout, stderr } = await promisify(execFile)('npm', args, { cwd: ROOT }).catch((error) => error);
  if (!stdout) throw new Error(stderr);
  return stdout.trim().split('\n').map(JSON.parse);
}

describe.each(['wordpress', 'jupyterlab', 'node-red'])('%s', (application) => {
  test('has checks that can fail and pass', async () => {
    const proofs = await evaluate('--prove', '--only', application);
    expect(proofs.map(({ flaws }) => flaws)).toEqual([[], [], [], [], []]);
  });

  test.each(BROWSERS)('passes its tasks with the saved calls in %s', async (browser) => {
    const lines = await evaluate('--replay', 'tests/eval/calls', '--only', application, '--browser', browser);
    expect(lines.slice(0, -1).map(({ faults }) => faults)).toEqual([[], [], [], [], []]);
  });
});
