import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts a server and waits until its log matches `ready`. `stop` ends it, and so does the end of this process. */
export async function startServer(program, args, ready, options) {
  const server = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const end = () => server.kill();
  process.once('exit', end);
  const exited = once(server, 'exit');
  const match = await new Promise((resolve, reject) => {
    let log = '';
    const hear = (text) => {
      log = (log + text).slice(-8000);
      const found = ready.exec(log);
      if (found) resolve(found);
    };
    server.stdout.on('data', hear);
    server.stderr.on('data', hear);
    exited.then(() => reject(new Error(`${program} ended before it was ready:\n${log}`)), reject);
  });
  async function stop() {
    process.off('exit', end);
    end();
    await exited;
  }
  return { match, stop };
}
