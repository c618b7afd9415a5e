// What a page shows in place of content that is yet to come.

const WORDS = 'loading|lädt|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|読み込み中|로딩 중';
const DOTS = String.raw` ?(?:\.{3}|…)+`;
const BARE = new RegExp(String.raw`^(?:\s*(?:${WORDS})${DOTS})+\s*$`, 'i');
const WITH_OBJECT = new RegExp(
  String.raw`^(?:(?:${WORDS}|please wait)(?: \p{L}+){1,2}|please wait|正在.{0,4}加载.{0,12}?)${DOTS}$`,
  'iu',
);
const SPINNER_CLASS = /(?:^|\s)(?:spinner|loader|fa-spin|animate-spin)\b|skeleton/i;

/** No record is called so. */
export const saysOnlyLoading = (text: string): boolean => BARE.test(text);

export const saysLoading = (text: string): boolean => BARE.test(text) || WITH_OBJECT.test(text);

/** For an element with no words: a spinner, a bar with no end, or a grey box in the shape of what is to come. */
export const isSpinner = (element: Element): boolean =>
  SPINNER_CLASS.test(element.getAttribute('class') ?? '') ||
  (element.role === 'progressbar' && element.ariaValueNow === null && !element.getAttribute('style')?.includes('%'));
