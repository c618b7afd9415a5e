// The words in which a page's own question warns that something will be lost. Runs in pages too.
import { anyPhrase, toWords } from './words';

const OVERWRITING = 'overwrit*,überschreib*,écras*,sobrescri*,sobreescri*,перезапис*,覆盖,上書き,덮어';
const OVERWRITES = anyPhrase(OVERWRITING);
const LOSES = anyPhrase(
  `${OVERWRITING},replace,delet*,erase*,discard*,be lost,lösch*,supprim*,elimin*,удал*,删除,削除,삭제`,
);

export const warnsOfOverwriting = (question: string): boolean => OVERWRITES.test(toWords(question));
export const warnsOfLoss = (question: string): boolean => LOSES.test(toWords(question));
