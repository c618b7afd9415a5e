const CONTROL = /\[([\w.-]+)\] ([\w-]+)(?: "((?:[^"\\\n]|\\.)*)")?/g;

/** A Chat Completions request, read as a model would read it. */
export class ModelRequest {
  constructor(body, headers) {
    this.body = body;
    this.headers = headers;
    this.messages = body.messages;
  }

  /** Every message's text. */
  get text() {
    return this.messages.map(textOf).join('\n');
  }

  /** What came after the model's last reply. */
  get news() {
    const lastReply = this.messages.findLastIndex(({ role }) => ['assistant', 'system', 'developer'].includes(role));
    return this.messages
      .slice(lastReply + 1)
      .map(textOf)
      .join('\n');
  }

  /** How many replies the model has given. */
  get turn() {
    return this.messages.filter(({ role }) => role === 'assistant').length;
  }

  get toolNames() {
    return (this.body.tools ?? []).map((tool) => tool.function.name);
  }

  resultOf(callId) {
    const message = this.messages.find((each) => each.tool_call_id === callId);
    return message && textOf(message);
  }

  /**
   * The ref of a control, from the newest message that shows it. `name` is exact, a pattern, or left out.
   * Of several alike, `after` picks the first that follows that text, and `nth` counts from 0.
   */
  ref(role, name, { after = '', nth = 0 } = {}) {
    const shown = this.messages.filter((message) => ['user', 'tool'].includes(message.role)).map(textOf);
    for (const text of shown.toReversed().filter((each) => each.includes(after))) {
      const controls = [...text.slice(text.indexOf(after)).matchAll(CONTROL)];
      const match = controls.filter((control) => control[2] === role && isNamed(control[3], name))[nth];
      if (match) return match[1];
    }
    throw new Error(`The model was shown no ${role} named ${name}. It saw:\n${shown.join('\n')}`);
  }
}

function isNamed(quoted = '', wanted = /^/) {
  const name = quoted.replaceAll(/\\(.)/g, '$1');
  return typeof wanted === 'string' ? name === wanted : wanted.test(name);
}

function textOf({ content }) {
  return Array.isArray(content) ? content.map((part) => part.text ?? `<${part.type}>`).join('\n') : (content ?? '');
}
