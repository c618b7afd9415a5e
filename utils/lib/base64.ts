// Bytes cross between contexts as base64, since Chrome's messages are JSON.

/** Keeps a call's argument list within the engine's limit. */
const CHUNK = 0x8000;

export async function toBase64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let binary = '';
  for (let start = 0; start < bytes.length; start += CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  }
  return btoa(binary);
}

export function fromBase64(base64: string, type: string): Blob {
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });
}

export async function encodeFile(file: File): Promise<{ name: string; type: string; base64: string }> {
  return { name: file.name, type: file.type, base64: await toBase64(file) };
}
