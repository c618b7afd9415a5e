import { msg, UserFailure } from '../i18n/messages';

/** The share of double bytes that must be everyday Chinese for a file to be taken as GBK. */
const COMMON_CHINESE_SHARE = 0.8;

export function decodeText(bytes: Uint8Array): string {
  const utf16 = byteOrderOf(bytes);
  const text = utf16 ? tryDecoding(utf16, bytes) : (tryDecoding('utf-8', bytes) ?? decodeLegacy(bytes));
  if (text === undefined) throw new UserFailure(msg('unknownEncoding'));
  if (text.includes('\0')) throw new UserFailure(msg('notTextFile'));
  return text;
}

function tryDecoding(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** By its mark, or by the zero byte in most of its characters. */
function byteOrderOf(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const start = bytes.subarray(0, 400);
  const zerosAt = (parity: number) => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zerosAt(1) > start.length / 4 && zerosAt(0) === 0) return 'utf-16le';
  return zerosAt(0) > start.length / 4 && zerosAt(1) === 0 ? 'utf-16be' : undefined;
}

/** Western accents come singly, inside words. Chinese comes in runs of double bytes. */
function decodeLegacy(bytes: Uint8Array): string | undefined {
  const raw = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  if (raw.includes('\0')) return raw;
  // Part of it is UTF-8, so any one decoding would garble the rest.
  if (raw.startsWith('\xef\xbb\xbf')) return undefined;
  const runs = raw.match(/[a-z]?[\x80-\xff]+[a-z]?/gi) ?? [];
  // The second kind of run is Shift JIS, which is then refused and not misread.
  const hasLongRun = /[\x80-\xff]{4}|(?:[\x81-\x9f][\x40-\xfc]){2}/.test(raw);
  const standsAlone = runs.filter((run) => /^[\x80-\xff]{2,}$/.test(run)).length > runs.length / 2;
  if (!hasLongRun && !standsAlone) return decodeWindows1252(raw);
  const pairs = raw.match(/[\x81-\xfe][\x40-\xfe]/g) ?? [];
  const common = pairs.filter((pair) => /[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]/.test(pair));
  return common.length >= pairs.length * COMMON_CHINESE_SHARE ? tryDecoding('gbk', bytes) : undefined;
}

/** Node's own decoder reads these 32 bytes as Latin-1's control codes. */
function decodeWindows1252(raw: string): string {
  const from0x80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
  return raw.replace(/[\x80-\x9f]/g, (letter) => from0x80.charAt(letter.charCodeAt(0) - 0x80));
}
