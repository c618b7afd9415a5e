// Whether a link or a form will be answered with a file. That must be guessed before its request is sent.

/** A format that no browser shows in a tab, as in `/may.csv`, `/export/csv` or `?format=csv`. */
const FILE_ADDRESS =
  /(?:\.|\/(?=csv|xls)|(?:format|type|export|output|ext)=)(?:csv|tsv|xlsx?|docx?|pptx?|od[stp]|zip|ofx|qif|ics|vcf)(?:$|[?&])/i;
/** A format that a server may send to be shown or to be saved. What Chrome saves can mostly be read from its cache. */
const DOCUMENT_PATH = import.meta.env.FIREFOX ? /\.(?:pdf|txt|json|xml)$/i : /\.pdf$/i;
/** The address of a page about a file, as in a repository or a wiki. */
const VIEWER_ADDRESS = /\/(?:blob|blame|tree|src|view|viewer|preview|edit)\/|[/=](?:file|datei|fichier)(?::|%3A)/i;
const FILE_PATH_PART = /\/(?:download|export|attachment)s?(?:\.\w+|\/.+)?$/i;
const EXPORT_PATH = /\/(?:download|export)\/(?:txt|pdf|json|xml|md|markdown|docx?|odt)$/i;
/** It comes first, or last in German, Japanese and Korean. */
const FILE_VERB =
  /^\P{L}*(?:download|e[xs]port(?:a|ar|er)?|télécharger|descargar|baixar|scarica|pobierz|скачать|экспорт|下[载載]|导出|匯出)(?![a-z])|(?:herunterladen|exportieren|ダウンロード|エクスポート|다운로드)\P{L}*$/iu;
const MAKING_VERB = /^\P{L}*(?:get|generate|create|make|run|show|view|print|pdf)\b/iu;
const FORMAT_WORDS = /\b(?:csv|tsv|xlsx?|excel|zip)\b/i;
const FORMAT_ALONE = /^\P{L}*(?:(?:save )?as |get |generate )?(?:csv|tsv|xlsx?|excel)\P{L}*$/iu;
/** "Export…" and "Download options" lead to a choice. */
const CHOICE_WORDS = /(?:…|\.\.\.|\b(?:options|settings|page|cent(?:er|re)|history))\s*$/i;

export interface FileRequest {
  url: URL;
  isPost: boolean;
  /** Those of the link or the button. */
  words: string;
}

export function looksLikeFile({ url: { pathname, search }, isPost, words }: FileRequest): boolean {
  const address = pathname + search;
  const hasVerb = FILE_VERB.test(words) && !CHOICE_WORDS.test(words);
  if (FORMAT_ALONE.test(words) || (hasVerb && FORMAT_WORDS.test(words))) return true;
  // A form that is sent to a file's address may well rename or delete that file.
  if (isPost)
    return (
      hasVerb || (MAKING_VERB.test(words) && (FILE_ADDRESS.test(address) || /\bpdf\b/i.test(`${address} ${words}`)))
    );
  if (VIEWER_ADDRESS.test(address) && !hasVerb) return false;
  if (FILE_ADDRESS.test(address) || DOCUMENT_PATH.test(pathname) || EXPORT_PATH.test(pathname)) return true;
  // A bare "Download" or `/export` is mostly a menu's entry. A file's link says which file.
  if (hasVerb) return /\d/.test(address) || /\p{L}/u.test(words.replace(FILE_VERB, ''));
  return FILE_PATH_PART.test(pathname) && (search !== '' || /\d/.test(pathname));
}

/** The same for the links to March's statement and to April's. One form's buttons may do different things. */
export function kindOfRequest({ url: { pathname, searchParams }, isPost, words }: FileRequest): string {
  const values = [...searchParams].map(([name, value]) => (/\d/.test(value) ? name : `${name}=${value}`));
  return JSON.stringify([pathname.replace(/[^/]*\d[^/]*/g, '#'), values, isPost && words]);
}
