import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { inProject } from '../../cli/project.js';

export const ERRAND = [process.execPath, inProject('cli/errand.js')];

/** The SDK's own client, on a server that it starts. */
export class Agent {
  /** All the text that it has been given. */
  heard = '';
  log = '';

  static async start([command, ...args], { name = 'Test agent', env, cwd, ...options } = {}) {
    const agent = new Agent();
    const transport = new StdioClientTransport({ command, args, env, cwd, stderr: 'pipe' });
    transport.stderr.on('data', (text) => {
      agent.log += text;
    });
    agent.client = new Client({ name, version: '1' }, options);
    await agent.client.connect(transport).catch((cause) => {
      throw new Error(`The server did not start. ${agent.log}`, { cause });
    });
    return agent;
  }

  /** One request. Its result may only say that the call has not ended. */
  async send(name, args = {}, options) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: args }, options);
    const text = content.flatMap((part) => part.text ?? []).join('\n');
    this.heard += `\n${text}`;
    return { content, isError, text };
  }

  /** Waits for the call's end, as a model is told to. */
  async call(name, args) {
    let result = await this.send(name, args);
    while (result.text.startsWith('Not done yet')) result = await this.send('get_result');
    return result;
  }

  /** The text of a call that must succeed. */
  async do(name, args) {
    const { text, isError } = await this.call(name, args);
    if (isError) throw new Error(`${name} failed: ${text}\n${this.log}`);
    return text;
  }

  /** The ref under which a control was last shown. */
  ref(role, name) {
    const line = this.heard.split('\n').findLast((each) => each.includes(`] ${role} "${name}"`));
    if (!line) throw new Error(`No ${role} "${name}" in:\n${this.heard}`);
    return /\[([\w.-]+)$/.exec(line.slice(0, line.indexOf(`] ${role} "${name}"`)))[1];
  }

  close() {
    return this.client.close();
  }
}
