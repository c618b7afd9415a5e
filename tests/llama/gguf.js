// Writes llama.cpp's model format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

const ALIGNMENT = 32;
const TENSOR_TYPES = { F32: 0, BF16: 30 };
export const TOKEN_KINDS = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 };
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };

class GgufWriter {
  chunks = [];

  bytes(view) {
    this.chunks.push(Buffer.from(view.buffer, view.byteOffset, view.byteLength));
    return this;
  }

  uint32 = (value) => this.bytes(Uint32Array.of(value));
  int32 = (value) => this.bytes(Int32Array.of(value));
  uint64 = (value) => this.bytes(BigUint64Array.of(BigInt(value)));
  float32 = (value) => this.bytes(Float32Array.of(value));
  bool = (value) => this.bytes(Uint8Array.of(value));
  string = (value) => this.uint64(Buffer.byteLength(value)).bytes(Buffer.from(value));

  setting(name, type, value) {
    this.string(name);
    if (!Array.isArray(value)) return this.uint32(VALUE_TYPES[type])[type](value);
    this.uint32(VALUE_TYPES.array).uint32(VALUE_TYPES[type]).uint64(value.length);
    for (const item of value) this[type](item);
  }

  align() {
    const length = this.chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    return this.bytes(new Uint8Array(Math.ceil(length / ALIGNMENT) * ALIGNMENT - length));
  }
}

/** A setting is `[name, type, value]`. Each tensor's size must be a multiple of 32 bytes, which keeps the next aligned. */
export function gguf(settings, tensors) {
  const file = new GgufWriter();
  file.bytes(Buffer.from('GGUF')).uint32(3).uint64(tensors.length).uint64(settings.length);
  for (const setting of settings) file.setting(...setting);

  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    file.string(name).uint32(shape.length);
    for (const size of shape.toReversed()) file.uint64(size);
    file.uint32(TENSOR_TYPES[type]).uint64(offset);
    offset += data.byteLength;
  }
  file.align();
  for (const { data } of tensors) file.bytes(data);
  return Buffer.concat(file.chunks);
}
