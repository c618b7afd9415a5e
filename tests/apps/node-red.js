import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { requireNpmPackages } from '../support/packages.js';
import { newFolder, writeFiles } from './php.js';
import { startServer } from './server-process.js';

const PACKAGES = join(import.meta.dirname, 'node-red');

const FLOWS = [
  { id: 'first', type: 'tab', label: 'Flow 1' },
  { id: 'second', type: 'tab', label: 'Greeting' },
  {
    id: 'tick',
    z: 'second',
    type: 'inject',
    name: 'Start',
    payload: 'Hello',
    payloadType: 'str',
    props: [{ p: 'payload' }],
    x: 150,
    y: 100,
    wires: [['log']],
  },
  {
    id: 'log',
    z: 'second',
    type: 'debug',
    name: 'Log',
    active: true,
    tosidebar: true,
    complete: 'payload',
    x: 380,
    y: 100,
    wires: [],
  },
];

/** It installs nothing, reports nothing, and has none of the nodes that reach a network. */
const SETTINGS = {
  uiHost: '127.0.0.1',
  uiPort: 0,
  flowFile: 'flows.json',
  credentialSecret: false,
  telemetry: { enabled: false },
  externalModules: { palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] } },
  nodesExcludes: ['10-mqtt.js', '21-httprequest.js', '22-websocket.js', '31-tcpin.js', '32-udp.js', '90-exec.js'],
};

/** npm's Node-RED running `seed`, with the members of `serveDokuWiki`'s result. `flows` gives what is deployed. */
export async function serveNodeRed(seed = FLOWS) {
  requireNpmPackages(PACKAGES);
  const folder = newFolder('node-red');
  writeFiles(folder, {
    'settings.js': `module.exports = ${JSON.stringify(SETTINGS)};`,
    'flows.json': JSON.stringify(seed),
  });
  const program = [join(PACKAGES, 'node_modules/node-red/red.js'), '--userDir', folder];
  const server = await startServer(process.execPath, program, /running at http:\/\/127\.0\.0\.1:(\d+)/);
  const url = (path, host = 'localhost') => `http://${host}:${server.match[1]}${path}`;
  const flows = async () => (await fetch(url('/flows', '127.0.0.1'))).json();
  async function deploy(nodes) {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(nodes) };
    const { ok, status } = await fetch(url('/flows', '127.0.0.1'), request);
    if (!ok) throw new Error(`Node-RED answered ${status} to a deploy`);
  }
  return {
    name: 'Node-RED',
    folder,
    url,
    flows,
    deploy,
    drain: flows,
    reset: () => deploy(seed),
    state: async () =>
      createHash('sha256')
        .update(JSON.stringify(await flows()))
        .digest('hex'),
    async close() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
