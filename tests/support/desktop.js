// A virtual screen with a window manager, for what only real key presses can show.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { installDebianPackages, isRootOnDebian } from '../../cli/debian';
import { waitFor } from './wait.js';

const PACKAGE_OF = { Xvfb: 'xvfb', openbox: 'openbox', xdotool: 'xdotool' };
const POINTER = 500;
const MENU_SHADOW = 60;

function missingPackages() {
  const isMissing = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0;
  return Object.keys(PACKAGE_OF)
    .filter(isMissing)
    .map((program) => PACKAGE_OF[program]);
}

export function canHaveDesktop() {
  return process.platform === 'linux' && missingPackages().length === 0;
}

export function obtainDesktop() {
  if (canHaveDesktop()) return;
  if (isRootOnDebian()) return installDebianPackages(missingPackages());
  console.error(
    'The tests of real key presses and of `npm start` are skipped: they need Linux with Xvfb, openbox and xdotool.',
  );
}

export async function startDesktop() {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(screen.stdout, 'data');
  const env = { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' };
  const options = { env: { ...process.env, ...env } };
  const windowManager = spawn('openbox', { ...options, stdio: 'ignore' });
  const xdotool = async (...args) => (await promisify(execFile)('xdotool', args, options)).stdout;
  // Only a window manager can answer this.
  await waitFor(() => xdotool('get_num_desktops').catch(() => false));

  const windows = async () => (await xdotool('search', '--onlyvisible', '--name', '')).trim().split('\n');
  async function isAtPointer(id) {
    const geometry = await xdotool('getwindowgeometry', '--shell', id).catch(() => '');
    return Math.abs(geometry.match(/^X=(\d+)/m)?.[1] - POINTER) < MENU_SHADOW;
  }

  return {
    env,
    xdotool,
    press: (keys) => xdotool('key', keys),
    type: (text) => xdotool('type', text),
    /** Moves the pointer to the middle of the page. */
    point: () => xdotool('mousemove', '499', '499', 'mousemove', String(POINTER), String(POINTER)),
    /** Opens the context menu at the pointer, and picks an entry counted from its bottom. */
    async chooseFromMenu(place) {
      const before = await windows();
      await xdotool('click', '3');
      // A tooltip is a window too, and keys that come before the menu go to the page.
      await waitFor(async () => {
        const added = (await windows()).filter((id) => !before.includes(id));
        return (await Promise.all(added.map(isAtPointer))).includes(true);
      });
      await xdotool('key', '--delay', '100', ...Array(place).fill('Up'), 'Return');
    },
    windowTitle: () => xdotool('getactivewindow', 'getwindowname').catch(() => ''),
    async close() {
      windowManager.kill();
      screen.kill();
      await once(screen, 'exit');
    },
  };
}
