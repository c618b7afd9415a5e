// A GGUF model with hand-set weights, so that a real llama.cpp server starts with no download. Whatever it is asked,
// it calls read_page: its one layer does nothing, and each token picks the next from a fixed chain.

import { gguf, TOKEN_KINDS } from './gguf.js';

const CHAIN = ['<tool_call>', '{"name":▁"read_page",▁"arguments":▁{"scope":▁"page"}}', '</tool_call>', '<|im_end|>'];
const DIMENSIONS = 32;
const CERTAIN = 20;

const TEMPLATE = `{%- if tools %}<|im_start|>system
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or '' }}
{%- for call in message.tool_calls or [] -%}
<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}</tool_call>
{%- endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

/** Any other text is read a byte at a time. */
const TOKENS = [
  { text: '<unk>', kind: 'unknown' },
  { text: '<|im_start|>', kind: 'control' },
  { text: CHAIN[3], kind: 'control' },
  { text: CHAIN[0], kind: 'userDefined' },
  { text: CHAIN[2], kind: 'userDefined' },
  { text: CHAIN[1], kind: 'normal' },
  { text: '▁', kind: 'normal' },
  ...Array.from({ length: 256 }, (_, byte) => ({
    text: `<0x${Buffer.of(byte).toString('hex').toUpperCase()}>`,
    kind: 'byte',
  })),
];

const SETTINGS = [
  ['general.architecture', 'string', 'llama'],
  ['llama.block_count', 'uint32', 1],
  ['llama.context_length', 'uint32', 65_536],
  ['llama.embedding_length', 'uint32', DIMENSIONS],
  ['llama.feed_forward_length', 'uint32', DIMENSIONS],
  ['llama.attention.head_count', 'uint32', 1],
  ['llama.attention.layer_norm_rms_epsilon', 'float32', 1e-6],
  ['tokenizer.chat_template', 'string', TEMPLATE],
  ['tokenizer.ggml.model', 'string', 'llama'],
  ['tokenizer.ggml.tokens', 'string', TOKENS.map(({ text }) => text)],
  ['tokenizer.ggml.token_type', 'int32', TOKENS.map(({ kind }) => TOKEN_KINDS[kind])],
  ['tokenizer.ggml.scores', 'float32', TOKENS.map(() => 0)],
  ['tokenizer.ggml.bos_token_id', 'uint32', 1],
  ['tokenizer.ggml.eos_token_id', 'uint32', 2],
  ['tokenizer.ggml.add_bos_token', 'bool', false],
];

const row = (valueAt) => Array.from({ length: DIMENSIONS }, (_, dimension) => valueAt(dimension));
const only = (place, value) => row((dimension) => (dimension === place ? value : 0));

/** A token lights the dimension of the chain's next place, and each place's token listens to its own. */
const TENSORS = {
  token_embd: TOKENS.map(({ text }) => only(CHAIN.indexOf(text) + 1, 1)),
  output: TOKENS.map(({ text }) => only(CHAIN.indexOf(text), CERTAIN)),
  output_norm: [row(() => 1)],
  'blk.0.attn_norm': [row(() => 1)],
  'blk.0.ffn_norm': [row(() => 1)],
};
for (const part of ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down']) {
  TENSORS[`blk.0.${part}`] = row(() => row(() => 0));
}

export function puppetModel() {
  const tensors = Object.entries(TENSORS).map(([name, rows]) => {
    return {
      name: `${name}.weight`,
      shape: [rows.length, DIMENSIONS],
      type: 'F32',
      data: Float32Array.from(rows.flat()),
    };
  });
  return gguf(SETTINGS, tensors);
}
