import { Failure } from '../../utils/lib/failure';
import { patternSource } from '../../utils/protocol/settings';
import { t } from '../i18n';

/** Outside slashes these are dropped, and what is left is another word than the user meant. */
const PATTERN_SIGNS = /[\\*|[\]^]|\.[+?]/;
const LIST_SEPARATOR = /,(?!\d)|[;，、；]/;
/** Case is always ignored, and no other flag is heeded. */
const UNHEEDED = /\/[gi]*[^gi/][a-z]*$|\\[pP]\{|\\u\{/;

/** Refuses an entry that would not block what it seems to. A pattern that does not compile is refused when saved. */
export function checkBlockedWords(entry: string): void {
  const source = patternSource(entry);
  if (source === undefined) {
    if (PATTERN_SIGNS.test(entry) || !/[\p{L}\p{N}\p{S}]/u.test(entry)) throw new Failure(t('errorWordSigns'));
    if (LIST_SEPARATOR.test(entry)) throw new Failure(t('errorWordList'));
  } else {
    if (UNHEEDED.test(entry)) throw new Failure(t('errorPatternFlags'));
    if (matchesAnyText(source)) throw new Failure(t('errorPatternEmpty'));
  }
}

function matchesAnyText(source: string): boolean {
  try {
    return new RegExp(source).test('');
  } catch {
    return false;
  }
}
