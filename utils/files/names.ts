const LONGEST_NAME = 150;

/** Without folders, or characters that a file system refuses or that disguise the ending. */
export function toFileName(name: string): string {
  const last = name.split(/[/\\]/).at(-1) ?? '';
  return last
    .slice(-LONGEST_NAME)
    .replace(/[\p{C}<>:"|?*]/gu, '_')
    .replace(/^[\s.]+/, '')
    .trim();
}

export const extensionOf = (name: string): string => name.match(/.\.(\w+)$/)?.[1]?.toLowerCase() ?? '';

/** The name that a response gives its file (RFC 6266), or else the one that was `suggested`, or its address's. */
export function nameOfDownload(disposition: string, url = '', suggested = '', type = ''): string {
  const encoded = /filename\*\s*=\s*[\w-]+'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition) ?? [];
  const given = encoded ?? quoted ?? bare;
  const name = toFileName(given ? decoded(given) : suggested || decoded(URL.parse(url)?.pathname ?? '')) || 'download';
  // As a browser does, for a name that has no ending.
  const ending = !extensionOf(name) && /\/(csv|json|pdf|zip|png|jpeg|html)\b/.exec(type)?.[1];
  return ending ? `${name}.${ending}` : name;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
