/** Undefined, and the rest is not fetched, once the body proves larger than `mostBytes`. */
export async function readBody(response: Response, mostBytes: number): Promise<Blob | undefined> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    chunks.push(part.value);
    size += part.value.length;
    if (size <= mostBytes) continue;
    await reader?.cancel();
    return undefined;
  }
  return new Blob(chunks, { type: response.headers.get('content-type') ?? '' });
}
