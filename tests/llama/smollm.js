// Repacks a SmolLM2 model, as Hugging Face publishes it, for llama.cpp. Its own converter needs PyTorch.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gguf, TOKEN_KINDS } from './gguf.js';

const NAMES = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

function settingsOf(config, { model, added_tokens }, { chat_template }) {
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const special = new Set(added_tokens.map(({ content }) => content));
  return [
    ['general.architecture', 'string', 'llama'],
    ['llama.block_count', 'uint32', config.num_hidden_layers],
    ['llama.context_length', 'uint32', config.max_position_embeddings],
    ['llama.embedding_length', 'uint32', config.hidden_size],
    ['llama.feed_forward_length', 'uint32', config.intermediate_size],
    ['llama.attention.head_count', 'uint32', config.num_attention_heads],
    ['llama.attention.head_count_kv', 'uint32', config.num_key_value_heads],
    ['llama.attention.layer_norm_rms_epsilon', 'float32', config.rms_norm_eps],
    ['llama.rope.freq_base', 'float32', config.rope_theta],
    ['tokenizer.chat_template', 'string', chat_template],
    ['tokenizer.ggml.model', 'string', 'gpt2'],
    ['tokenizer.ggml.pre', 'string', 'smollm'],
    ['tokenizer.ggml.tokens', 'string', tokens],
    [
      'tokenizer.ggml.token_type',
      'int32',
      tokens.map((token) => TOKEN_KINDS[special.has(token) ? 'control' : 'normal']),
    ],
    ['tokenizer.ggml.merges', 'string', model.merges],
    ['tokenizer.ggml.bos_token_id', 'uint32', config.bos_token_id],
    ['tokenizer.ggml.eos_token_id', 'uint32', config.eos_token_id],
    ['tokenizer.ggml.add_bos_token', 'bool', false],
  ];
}

/** Transformers rotates the two halves of a head against each other, and llama.cpp its neighbouring rows. */
function interleaved(data, rows, headRows) {
  const rowSize = data.length / rows;
  const picked = Array.from({ length: rows }, (_, row) => {
    const place = row % headRows;
    const from = row - place + (place % 2) * (headRows / 2) + Math.floor(place / 2);
    return data.subarray(from * rowSize, (from + 1) * rowSize);
  });
  return Buffer.concat(picked);
}

/** A bfloat16 is the upper half of a float32. */
const widened = (data) => Uint32Array.from({ length: data.length / 2 }, (_, at) => data.readUInt16LE(at * 2) << 16);

export function smolLmModel(folder) {
  const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const config = read('config.json');
  const file = readFileSync(join(folder, 'model.safetensors'));
  const start = 8 + Number(file.readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(file.subarray(8, start));

  const tensors = Object.entries(index).map(([key, { dtype, shape, data_offsets }]) => {
    const [, layer, part] = /^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/.exec(key) ?? [];
    if (!NAMES[part] || dtype !== 'BF16')
      throw new Error(`${folder} is not a SmolLM2 model: it has ${key} (${dtype}).`);
    const name = `${layer ? `blk.${layer}.` : ''}${NAMES[part]}.weight`;
    const data = file.subarray(...data_offsets.map((offset) => start + offset));
    if (shape.length === 1) return { name, shape, type: 'F32', data: widened(data) };
    const isRotated = part === 'q_proj' || part === 'k_proj';
    const headRows = config.hidden_size / config.num_attention_heads;
    return { name, shape, type: dtype, data: isRotated ? interleaved(data, shape[0], headRows) : data };
  });
  return gguf(settingsOf(config, read('tokenizer.json'), read('tokenizer_config.json')), tensors);
}
