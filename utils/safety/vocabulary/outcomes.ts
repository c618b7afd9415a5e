// The words in which an application says that it has done something, or has not. Runs in pages too.

import { lazyPattern } from '../../lib/lazy-pattern';

const anyOf = (words: string[], unspaced: string[]) =>
  lazyPattern(() => `(?<!\\p{L})(${words.join('|').replaceAll('*', '\\p{L}*')})(?!\\p{L})|${unspaced.join('|')}`, 'iu');

const OBJECTION = anyOf(
  [
    "err|errors?|invalid|incorrect|wrong|fail(ed|ure)?|^fails|required|must|cannot|(can|could|was|did|is)n?['’]t|(could|did|may) not|unable to",
    'denied|forbidden|unauthori[sz]ed|already|exceed*|insufficient|too (long|short|many|large)|no permission|session (has )?(expired|timed out)',
    'not (be |been )?(valid|allowed|permitted|authori[sz]ed|available|found|possible|enough|saved|sent|deleted|created|updated)',
    '(need to|have to|please) (select|choose|tick|pick)|no(thing| \\p{L}+) (was |were )?selected|at least one|is (locked|in use|protected)',
    "does ?n[o'’]t exist(?! yet)|no such|(?<=^\\W{0,20}|(sorry|\\d)[:,] )only (?!you )(an? |the )?[a-z]+( [a-z]+)? (can|may)|still (owns|contains|in use)",
    '(updated|changed|modified|edited) by (an ?other|some(one|body) else)|some(one|body) else has (changed|edited|modified)|edit conflict',
    'fehler|fehlgeschlagen|ungültig*|nicht|bereits|erreur|échec|échoué|impossible|déjà|invalide|pas (pu|être|été|autorisé*)|ne p* pas|doit (être|comporter|contenir)|accès refusé|zugriff verweigert|toegang geweigerd',
    'erro|falh(a|ou)|inválid*|não (foi|pode*|é|possui|tem permissão|existe)|já (existe|está)|no (se|es|está|puede*|tiene*)|ya (existe|está|no)',
    'errore|impossibile|non (è|puoi|può|valid*)|già|fout|mislukt|ongeldig*|niet|misslyckades|inte|ikke|błąd|nie (można|udało)',
    'ошибк*|не (удалось|мож*|найден*|сохран*)|невозможно|нельзя|уже|недостаточно|помилк*|hata|zaten|başarısız|geçersiz|*(amadı|emedi)',
    'gagal|tidak (dapat|bisa|valid)|sudah (ada|terdaftar)|lỗi|không thể|thất bại|خطأ|فشل|تعذر|لا يمكن',
  ],
  [
    '失[败敗]|[错錯][误誤]|[无無][法效权權]|不(能|足|允|存在|正[确確])|已(存在|被)',
    'エラー|で入力してください|できません|既に|すでに|不正|실패|오류|수 없|이미',
  ],
);
/** Of something that was tried, as against a rule such as "The name cannot be changed". */
const FAILURE = anyOf(
  [
    "^can(not|['’]t) (?!be|find|wait|see|get|log|sign|remember)[a-z]+ [^ ]+|^can(not|['’]t) (save|delete|create|update|send)|(illegal|invalid) value",
    "could ?n[o'’]t|unable to|failed to|already (exists|in use|taken)|(wrong|incorrect|invalid) (user|e-?mail|password|log ?in|credentials)*",
    '(address|name) in use|something went wrong|an? (\\w+ )?(error|problem) (has )?occurred|(collision|conflict) detected|url was rejected',
    '(?<=your (\\w+ ){1,2})failed(?= because|[.:!]|$)|by an ?other user while you|will conflict with',
    '^error(?=: \\p{L})|duplicate (entry|key)|sqlstate|constraint (failed|fails)|violates [\\w -]{1,20} constraint',
    "konnte nicht|n['’]a pas pu|no se (pudo|ha podido)|não foi possível|не удалось",
  ],
  ['失[败敗]|[无無]法(删除|刪除|保存|提交|修改|添加)|できませんでした'],
);
const DONE = anyOf(
  [
    'saved|created|updated|deleted|removed|revoked|cancell?ed|archived|added|sent|published|submitted|success(ful(ly)?)?',
    'gespeichert|gelöscht|erstellt|erfolgreich|enregistré*|supprimé*|réussi*|succès|guardad*|eliminad*|éxito|correctamente',
    'gesendet|gekündigt|storniert|envoyé*|annulé*|résilié*|enviad*|cancelad*|inviat*|annullat*|verzonden|opgezegd|geannuleerd',
    'salv[oa]|gravad*|excluíd*|removid*|sucesso|salvat*|eliminat*|aggiunt*|opgeslagen|verwijderd|zapisan*|usunięt*',
    'сохран[её]н*|удал[её]н*|создан*|успешно|kaydedildi|silindi|berhasil|thành công',
  ],
  ['(?<![未不])成功|已(保存|删除|刪除)|(保存|削除|登録|更新)(しました|されました)|(저장|삭제|등록|처리)되었'],
);
const OPENS_REFUSAL =
  /^(invalid [a-z ]{1,30}$|(sorry|lo sentimos|désolée?s?|desculpe|lamentamos|es tut uns leid|siamo spiacenti),|(access|permission) denied|you (are not (authori[sz]ed|allowed)|do(n['’]t| not) have permission))|does(n['’]t| not) exist$/i;
const FAILED_CHECK =
  /^[a-z ]{1,30} (must be (at (least|most)|between|less|greater|unique|positive|an? (number|valid)|\d)|can(not|['’]t) be (blank|empty)|has already been taken)(?!.* (for|to get|to qualify) )/i;
const MISSING_FIELD = /^((an?|the) )?(\w+ )?(name|title|field|value|description|amount|date) is required$/i;
/** As a framework shows what its script has thrown. */
const EXCEPTION = /^[\w.]*[a-z](Error|Exception): /;
const DECLINED = /^your (payment|card|transaction) (has been|was) (declined|refused|unsuccessful)/i;
const NOTHING_DONE = /^nothing (was|has been) (saved|imported|sent|created|added|deleted)$/i;
const LOADING = anyOf(
  ['load(ed|ing)?|fetch(ed|ing)?|retrieve*|refresh*|(ge)?laden|charge(r|ment)|cargar|carregar|caricare'],
  ['加载|読み込'],
);
/** A count of none, as in "0 errors", and a warning that comes with a question. */
const NONE =
  /\b(0|no|without|ohne|keine|sans|sin|sem|senza)\s+(err|fail|fehler|invalid)\p{L}*|[\p{L} ]{1,30}: ?0\b|can(not|['’]t) be (undone|reversed)/giu;

const RECEIPT = lazyPattern(() => `(${DONE.source})( \\p{L}+ly)?\\W*$|^(${DONE.source}) (\\p{L}+ )?[1-9"“]`, 'iu');
const LONGEST_RECEIPT = 6;

export const objects = (text: string): boolean => OBJECTION.test(text.replace(NONE, '')) || isPlainRefusal(text);

/** The first clause decides, as in "Saved, but the mail could not be sent". */
export function saysDone(text: string): boolean {
  const [clause = ''] = text.split(/\bbut\b|[.;!]\s|[。；]|(?<=#\d+ \w+ed):/);
  return (
    DONE.test(clause) &&
    !objects(clause) &&
    !/\b(not?|never|nothing|only|is|are) (?!.*\b(has|have|was|were)\b)/i.test(clause)
  );
}

/** It says that something was done and no more, as "Record updated." and "Saved 3 rows." do. */
export const isReceipt = (text: string): boolean =>
  text.split(' ').length <= LONGEST_RECEIPT && RECEIPT.test(text) && saysDone(text);

/** What follows the first sentence may only warn, as in "Reported. This cannot be taken back." */
export function refusesInWords(text: string): boolean {
  const [first = ''] = text.replace(/^\W*(sorry|oops|whoops)\W+/i, '').split(/(?<=[.!]\s|。)/);
  return objects(first) && !saysDone(text);
}

/** It tells of something done, wherever in the text and whatever else it says. */
export const mentionsDone = (text: string): boolean =>
  DONE.test(text) && !/\b(not?|never|already|to)\b|n['’]t|nicht|pas|não|не |ない|ません|[未不无無]/i.test(text);

export const tellsOfFailure = (text: string): boolean =>
  FAILURE.test(text.split(/\bbut\b/)[0] ?? '') && !/\b(if|when)\b|[?？]/i.test(text);

/** As "* Required field", which explains a form's asterisks. */
export const isLegend = (text: string): boolean =>
  /^\W*\*\W*((indicates|denotes) (a )?)?((required|mandatory) fields?|fields marked .*|pflichtfeld(er)?|champs? obligatoires?|campos? obligat[oó]rios?)\W*$/i.test(
    text,
  );

/** It can mean nothing else, in whatever colour a page shows it. */
export function isPlainRefusal(text: string): boolean {
  // A notice may begin with the cross that closes it.
  const sentences = text
    .replace(/^[\s×✕]+/, '')
    .trim()
    .split(/[.!]\s+|[.!]$/);
  const refuses =
    [OPENS_REFUSAL, DECLINED, FAILED_CHECK, MISSING_FIELD, EXCEPTION].some((words) => words.test(sentences[0] ?? '')) ||
    sentences.some((each) => NOTHING_DONE.test(each));
  return refuses && !/\b(skipped|ignored|removed|finished|completed?|success(ful(ly)?)?|up to date)\b/i.test(text);
}

/** Advice to load the page again says nothing of what has failed. */
export const isAboutLoading = (text: string): boolean =>
  LOADING.test(text.replace(/\brefresh(ing)? (the|this|your) (page|browser)/gi, ''));

/** No other page says this, wherever a payment has led. */
export const isDeclinedPayment = (text: string): boolean => DECLINED.test(text);

/** Of a page that closes a form, and may go on to warn of what cannot be done from now on. */
export const isReceiptTitle = (title: string): boolean =>
  /^(thank you|thanks|vielen dank|merci|gracias|obrigad|grazie)|(completed?|received|confirmed|完了|完成|완료)\W*$/i.test(
    title.trim(),
  ) && !/\b(not|in)\s?complete|\bnot\b|未/i.test(title);
