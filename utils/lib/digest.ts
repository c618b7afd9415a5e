/** Two rounds of FNV-1a. `crypto.subtle` cannot answer within the same step. */
export function digest(facts: unknown): string {
  const text = JSON.stringify(facts);
  const hashes = [0x01000193, 0x5bd1e995].map((prime) => {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), prime);
    return (hash >>> 0).toString(36);
  });
  return hashes.join('-');
}
