// What a page shows in place of content that is yet to come.

const LOADING_WORDS =
  /^(?:\s*(?:loading|please wait|lädt|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|読み込み中|로딩 중)(?: \p{L}+){0,2} ?(?:\.{3}|…))+\s*$/iu;
const UNSPACED = /^.{0,10}(?:加载|載入|読み込み).{0,12}(?:\.{3}|…)$/;
const SPINNER_CLASS = /(?:^|\s)(?:spinner|loader|fa-spin|animate-spin)\b|skeleton|shimmer/i;

export const saysLoading = (text: string): boolean => LOADING_WORDS.test(text) || UNSPACED.test(text);

/** For an element with no words: a spinner, a bar with no end, or a grey box in the shape of what is to come. */
export const isSpinner = (element: Element): boolean =>
  SPINNER_CLASS.test(element.getAttribute('class') ?? '') ||
  (element.role === 'progressbar' && element.ariaValueNow === null && !element.getAttribute('style')?.includes('%'));
