// Node 20's own decoder reads Windows-1252 as Latin-1. In a browser, this import is the browser's decoder.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { msg, UserFailure } from '../i18n/messages';

/** The decoder's label for each of the detector's names. Each further candidate makes short files easier to misread. */
const LABELS: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1252: 'windows-1252',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
};

/** The detector takes `ñ` or `è` for a Polish, Czech or Russian letter. Computers that are set to these languages save neither. */
const WESTERN = { locales: /^(es|ca|gl|eu|fr|it|pt)\b/, rivals: ['cp1250', 'cp1251'] };

export function decodeText(bytes: Uint8Array, locale = new Intl.Collator().resolvedOptions().locale): string {
  const rivals = WESTERN.locales.test(locale) ? WESTERN.rivals : [];
  const includeEncodings = Object.keys(LABELS).filter((name) => !rivals.includes(name));
  const options = { includeEncodings, compatNames: false, maxBytes: bytes.length + 1 };
  // The detector names no encoding for what starts like a binary format, as the header "BMI" does.
  const label = getBOMEncoding(bytes) ?? LABELS[chardet.detect(bytes, options).encoding ?? 'utf-8'];
  try {
    const text = new TextDecoder(label, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Bytes that do not fit the encoding are refused, as zeros are.
  }
  throw new UserFailure(msg('notTextFile'));
}
