import { execSync } from 'node:child_process';
import { ROOT } from '../../cli/paths';

/** Runs once before the release tests: makes the zips, and installs the tools that check them. */
export function setup() {
  // The test runner's NODE_ENV would otherwise leak into the build.
  const options = { env: { ...process.env, NODE_ENV: 'production' }, stdio: ['ignore', 2, 2] };
  execSync('npm run -s zip', { ...options, cwd: ROOT });
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { ...options, cwd: import.meta.dirname });
}
