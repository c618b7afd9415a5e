// Scripts that stand for a model at each server. They act only on refs that a result has shown them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WINDOW } from '../../cli/browser/engine';
import { inProject } from '../../cli/project.js';
import { timed, tokensIn } from '../bench/numbers.js';
import { Agent, ERRAND } from './agent.js';

class Scripted {
  tokens = 0;
  ms = 0;
  calls = 0;
  /** What it has been shown of the page that it is on. */
  shown = '';

  /** The browser starts before anything is counted. */
  async start(command, cwd, warmUp) {
    this.agent = await Agent.start(command, { cwd });
    const { tools } = await this.agent.client.listTools();
    // What a client passes on to its model.
    const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    this.listTokens = tokensIn(JSON.stringify(listed) + (this.agent.client.getInstructions() ?? ''));
    await this.open(warmUp);
    return this;
  }

  async call(name, args) {
    const { value: text, ms } = await timed(() => this.agent.do(name, args));
    this.tokens += tokensIn(JSON.stringify({ name, args })) + tokensIn(text);
    this.ms += ms;
    this.calls++;
    return text;
  }

  /** Gives what the task's calls took. */
  async perform(url, steps) {
    Object.assign(this, { tokens: 0, ms: 0, calls: 0 });
    await this.open(url);
    for (const step of steps) {
      if (step.see) await this.lookFor(step.see, () => this.shown.toLowerCase().includes(step.see.toLowerCase()));
      if (step.click) await this.click(await this.refOf(step.click), step.confirms);
      if (!step.fill) continue;
      const fields = [];
      for (const field of step.fill) fields.push({ ...field, ref: await this.refOf(field) });
      await this.fill(fields);
    }
    return { tokens: this.tokens, ms: this.ms, calls: this.calls };
  }

  refOf({ role, name, after = '' }) {
    const control = this.patternOf(name === undefined ? role : `${role} "${name}`);
    const inShown = () => this.shown.includes(after) && control.exec(this.shown.slice(this.shown.indexOf(after)))?.[1];
    return this.lookFor(after || name, inShown);
  }

  async lookFor(text, check) {
    if (!check()) this.shown = `${await this.look(text)}\n${this.shown}`;
    if (!check()) throw new Error(`${text} is not in:\n${this.shown}`);
    return check();
  }
}

/** Each result shows what changed. What is not in view is found by its words. */
export class AtErrand extends Scripted {
  static start(folder, warmUp) {
    const command = [...ERRAND, 'mcp', '--launch', '--approve', 'allow'];
    return new AtErrand().start(command, folder, warmUp);
  }

  patternOf = (control) => new RegExp(`\\[([\\w.]+)\\] ${control}`);
  look = (text) => this.call('find', { text });
  open = (to) => this.act('navigate', { to });
  click = (ref) => this.act('click', { ref });
  fill = (fields) => this.act('fill', { fields: fields.map(({ ref, value }) => ({ ref, value })) });

  async act(name, args) {
    const text = await this.call(name, args);
    this.shown = /^Page: /m.test(text) ? text : `${text}\n${this.shown}`;
  }
}

/** A result only links to a snapshot, so it takes one when it needs to see a page that a click may have changed. */
export class AtPlaywright extends Scripted {
  static start(folder, warmUp, executablePath) {
    const launchOptions = { executablePath, headless: true, chromiumSandbox: false };
    const browser = { browserName: 'chromium', isolated: true, launchOptions, contextOptions: { viewport: WINDOW } };
    writeFileSync(join(folder, 'config.json'), JSON.stringify({ browser }));
    const server = inProject('tests/bench/node_modules/@playwright/mcp/cli.js');
    return new AtPlaywright().start([process.execPath, server, '--config', 'config.json'], folder, warmUp);
  }

  patternOf = (control) => new RegExp(`- '?${control}.*?\\[ref=(\\w+)\\]`);
  look = () => this.call('browser_snapshot', {});

  async open(url) {
    await this.call('browser_navigate', { url });
    this.shown = '';
  }

  async click(target, confirms) {
    await this.call('browser_click', { target });
    if (confirms) await this.call('browser_handle_dialog', { accept: true });
    this.shown = '';
  }

  fill(fields) {
    const asField = ({ ref, name = '', value }) => ({ target: ref, name, type: 'textbox', value });
    return this.call('browser_fill_form', { fields: fields.map(asField) });
  }
}
