// Finds the passwords that a user writes into a message.
import type { Secret } from '../../protocol/settings';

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
  /^(the|that|this|what|same|still|also|already|too|very|wrong|correct|incorrect|invalid|valid|empty|blank|weak|strong|missing|unknown|there|here|below|above|something|anything|whatever|your|mine|none|long|short|right|from|with|\w+(ed|ing)|falsch|nicht|dans)$/i;
const SHORTEST = 4;

export function passwordsIn(text: string): string[] {
  const named = [...text.matchAll(NAMED)].flatMap(([, fullName, link, ...values]) => {
    const quoted = values.slice(0, -1).find(Boolean);
    const bare = withoutPunctuation(values.at(-1) ?? '');
    if (quoted) return (fullName || link) && quoted === quoted.trim() ? quoted : [];
    const isStated = link !== undefined && (/[:=：]/.test(link) || (fullName !== undefined && link.trim() !== 'to'));
    if (isStated) return ORDINARY.test(bare) ? [] : bare;
    return (fullName ? looksLikePassword(bare) : link && /^\d+$/.test(bare)) ? bare : [];
  });
  const paired = PAIRS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(([, value = '']) => withoutPunctuation(value)),
  );
  const found = [...named, ...paired.filter((value) => !/^pass/i.test(value) || looksLikePassword(value))];
  return [...new Set(found)].filter((value) => value.length >= SHORTEST && !/^\{\{.*\}\}$|^https?:/.test(value));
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
