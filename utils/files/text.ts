// Node 20's own decoder reads Windows-1252 as Latin-1. In a browser, this import is the browser's decoder.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { msg, UserFailure } from '../i18n/messages';
import { detectEncoding } from './chardetng';

/** Spreadsheets save in Windows' code pages, which the detector cannot tell from these in a short file. */
const WINDOWS_LABELS: Record<string, string> = { 'ISO-8859-2': 'windows-1250', 'ISO-8859-4': 'windows-1252' };

/**
 * The detector's hint: one byte is £ in Britain and Ł in Poland. A country with another script would rule out
 * every foreign file, and American English is the default everywhere, so neither gives a hint.
 */
function domainOf(locale: string): string {
  const { script, region = 'US' } = new Intl.Locale(locale).maximize();
  if (script !== 'Latn' || region === 'US') return 'com';
  return region === 'GB' ? 'uk' : region.toLowerCase();
}

export function decodeText(bytes: Uint8Array, locale = Intl.DateTimeFormat().resolvedOptions().locale): string {
  const label = getBOMEncoding(bytes) ?? detectEncoding(bytes, domainOf(locale));
  try {
    const text = new TextDecoder(WINDOWS_LABELS[label] ?? label, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Bytes that do not fit the encoding are refused, as zeros are.
  }
  throw new UserFailure(msg('notTextFile'));
}
