// Finds the passwords that a user writes into a message.
import type { Secret } from '../../protocol/settings';
import { placeholderOf } from './mask';
import { secretKindOf } from './recognise';

const NAMES =
  'pass ?word|passwd|pass ?phrase|passcode|passwort|kennwort|mot de passe|mdp|contraseña|senha|wachtwoord|hasło|' +
  'lösenord|парол[ья]|паролем|密码|密碼|パスワード|비밀번호';
const SHORT_NAMES = 'pwd?|pass|pin(?: code)?';
/** "The password for the bank is …" */
const OWNER = '(?: (?:for|of|on|für|de|para) (?:\\S+ ){0,2}?\\S+?)?';
const LINK = '\\s*[:=：]\\s*|\\s+(?:is|to|ist|lautet|est|es|é)\\s*:?\\s+|\\s*(?:是|为|為|は|는)[:：]?\\s*';
const VALUE =
  '"([^"\\n]+)"|\'([^\'\\n]+)\'|`([^`\\n]+)`|[“「«‘]([^”」»’\\n]+)[”」»’]|([!-~\\p{sc=Latin}\\p{sc=Cyrillic}]+)';
const NAMED = new RegExp(
  `(?<![a-z])(?:(${NAMES})|${SHORT_NAMES})(?![a-z])(?:${OWNER}(${LINK})|\\s*)(?:${VALUE})`,
  'giu',
);
/** "Log in as ann / hunter2", "credentials ann:hunter2" and an address with a password in it. */
const PAIRS = [
  /\b(?:(?:log|sign) ?(?:in|on)\b[^\n]{0,60}?\b(?:as|with|using)|credentials(?: are)?:?|login:)\s+[\w.@+-]+(?:\s+\/\s+|[/:](?!\/))(\S+)/gi,
  /\bhttps?:\/\/[^\s/:@]+:([^\s/@]+)@/gi,
];
/** What follows "the password is" in a sentence that gives none. */
const ORDINARY =
  /^(the|that|this|what|same|still|also|already|too|very|wrong|correct|incorrect|invalid|valid|empty|blank|weak|strong|missing|unknown|there|here|below|above|something|anything|whatever|your|mine|none|long|short|right|mandatory|optional|necessary|hidden|visible|shown|from|with|\w+(ed|ing)|falsch|nicht|dans)$/i;
/** As in "Sign in with Google/GitHub". */
const NAMES_PROVIDERS = /\s((google|github|gitlab|apple|microsoft|facebook|sso|e-?mail|phone)[\s/.,;]*){2}$/i;
const SHORTEST = 4;
const LABEL_REACH = 60;

export const passwordsIn = (text: string): string[] => [...new Set(statedIn(text).map(({ value }) => value))];

/** A short secret is otherwise masked only where it stands alone, which in "ann/hunter2" it does not. */
export function maskStated(text: string, secrets: Secret[]): string {
  const lastFirst = statedIn(text).sort((one, other) => other.at - one.at);
  return lastFirst.reduce((masked, { value, at }) => {
    const secret = masked.startsWith(value, at) && secrets.find((each) => each.value === value);
    return secret ? masked.slice(0, at) + placeholderOf(secret.name) + masked.slice(at + value.length) : masked;
  }, text);
}

function statedIn(text: string): { value: string; at: number }[] {
  const place = (match: RegExpExecArray, value = '') => ({ value, at: match.index + match[0].lastIndexOf(value) });
  const named = [...text.matchAll(NAMED)].map((match) => place(match, namedValueOf(match)));
  const paired = PAIRS.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(([whole]) => !NAMES_PROVIDERS.test(whole))
    .map((match) => place(match, withoutPunctuation(match[1] ?? '')))
    .filter(({ value }) => !/^pass/i.test(value) || looksLikePassword(value));
  return [...named, ...paired].filter(({ value }) => value.length >= SHORTEST && !/^\{\{.*\}\}$|^https?:/.test(value));
}

function namedValueOf(match: RegExpExecArray): string | undefined {
  const [whole, fullName, link, ...values] = match;
  const quoted = values.slice(0, -1).find(Boolean);
  const bare = withoutPunctuation(values.at(-1) ?? '');
  // "Boarding pass" and a "PIN code" in an address are no secrets.
  const label =
    match.input.slice(0, match.index).slice(-LABEL_REACH) + whole.slice(0, whole.lastIndexOf(quoted ?? bare));
  if (!fullName && !secretKindOf({ label })) return undefined;
  if (quoted) return (fullName || link) && quoted === quoted.trim() ? quoted : undefined;
  const isStated = link !== undefined && (/[:=：]/.test(link) || (fullName !== undefined && link.trim() !== 'to'));
  if (isStated) return ORDINARY.test(bare) ? undefined : bare;
  return (fullName ? looksLikePassword(bare) : link && /^\d+$/.test(bare)) ? bare : undefined;
}

/** A full stop or a comma ends the sentence. An exclamation mark is as likely the password's. */
const withoutPunctuation = (value: string): string => value.replace(/[.,;]$/, '');

const looksLikePassword = (value: string): boolean =>
  /\d|[a-z][A-Z]|[!#$%&*@_^+]|\w-\w+-\w/.test(value) && /^[^(/-]/.test(value);

/** A secret with this site may be typed into any site's password field. */
export const ANY_SITE = '';

/** Names each new value `password`, `password-2` and so on. It may be typed on `site`, and into password fields. */
export function asSecrets(values: string[], site: string, known: Secret[]): Secret[] {
  const taken = new Set(known.map(({ name }) => name));
  const fresh = values.filter((value) => !known.some((secret) => secret.value === value));
  return fresh.flatMap((value) => {
    let name = 'password';
    for (let number = 2; taken.has(name); number++) name = `password-${number}`;
    taken.add(name);
    return [...new Set([site, ANY_SITE])].map((each) => ({ name, value, site: each }));
  });
}
