// Replies as each protocol streams them.

export const eventStream = (events) =>
  events
    .map((event) => {
      if (typeof event === 'string') return `${event}\n\n`;
      return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
    })
    .join('');

export const CLICK = ['click', { ref: 'e1' }];

export const delta = (fields, finish_reason = null) => ({ choices: [{ index: 0, delta: fields, finish_reason }] });

export const toolCall = ([name, args], index = 0) => ({
  index,
  id: `call_${index}`,
  type: 'function',
  function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
});

export function chat({ say, calls = [], finish = calls.length > 0 ? 'tool_calls' : 'stop', usage, ...fields }) {
  return [
    delta({ role: 'assistant', content: say ?? null, ...fields }),
    ...calls.map((call, index) => delta({ tool_calls: [toolCall(call, index)] })),
    delta({}, finish),
    ...(usage ? [{ choices: [], usage }] : []),
    'data: [DONE]',
  ];
}

export function responses({ say, calls = [], before = [], end = 'completed', ...response }) {
  const message = { type: 'message', id: 'msg_1', role: 'assistant', phase: 'commentary' };
  const items = [
    ...before,
    ...(say ? [{ ...message, content: [{ type: 'output_text', text: say }] }] : []),
    ...calls.map(([name, args], index) => {
      return {
        type: 'function_call',
        id: `fc_${index}`,
        call_id: `call_${index}`,
        name,
        arguments: JSON.stringify(args),
      };
    }),
  ];
  return [
    { type: 'response.created', response: { error: null } },
    ...(say ? [{ type: 'response.output_text.delta', delta: say }] : []),
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: `response.${end}`, response },
  ];
}

export function anthropic({ say, calls = [], thinking, stop = calls.length > 0 ? 'tool_use' : 'end_turn', usage }) {
  const blocks = [];
  if (thinking !== undefined) {
    const deltas = [
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature: 'signed' },
    ];
    blocks.push([{ type: 'thinking', thinking: '' }, deltas]);
  }
  if (say) blocks.push([{ type: 'text', text: '' }, [{ type: 'text_delta', text: say }]]);
  for (const [index, [name, args]] of calls.entries()) {
    const json = JSON.stringify(args);
    const deltas = [json.slice(0, 1), json.slice(1)].map((partial_json) => ({
      type: 'input_json_delta',
      partial_json,
    }));
    blocks.push([{ type: 'tool_use', id: `toolu_${index}`, name, input: {} }, deltas]);
  }
  return [
    { type: 'message_start', message: { usage: { input_tokens: 10, output_tokens: 1, ...usage } } },
    { type: 'ping' },
    ...blocks.flatMap(([content_block, deltas], index) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((piece) => ({ type: 'content_block_delta', index, delta: piece })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stop }, usage: { output_tokens: 20 } },
    { type: 'message_stop' },
  ];
}

export const STREAMS = { chat, responses, anthropic };
