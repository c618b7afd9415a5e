// Runs in pages too, so it uses no library.

import type { Pattern } from '../../lib/lazy-pattern';
import { namesOtherCard } from '../vocabulary/numbers';
import { anyPhrase, phraseSource, toWords } from '../vocabulary/words';

export const MASK = '••••';

export type SecretKind = 'password' | 'card' | 'code';

interface FieldClues {
  type?: string;
  autocomplete?: string;
  /** The words of its name, id and label. */
  label?: string;
}

const NEVER_SECRET = new Set(['checkbox', 'radio', 'button', 'submit', 'reset', 'image', 'file', 'range', 'color']);

const HINTS: [SecretKind, Pattern][] = [
  ['code', /one-time-code/],
  ['card', /cc-(number|csc)/],
  ['password', /(current|new)-password/],
];

const LABELS: [SecretKind, Pattern][] = [
  [
    'card',
    anyPhrase(
      'card number,cardnumber,card no,card num,cardno,credit card,creditcard,debit card,cc number,cc num,ccnum*,cvv,cvc,csc,card code,卡号,卡號,安全码,カード番号,セキュリティコード,카드 번호,número de tarjeta,número de la tarjeta,número do cartão,numéro de carte,cryptogramme,kartennummer,kreditkartennummer,prüfnummer,номер карты',
    ),
  ],
  [
    'code',
    anyPhrase(
      'otp,totp,2fa,mfa,one time code,onetime code,verification code,security code,authentication code,authenticator code,auth code,login code,sms code,recovery code,backup code,two factor,digit code,验证码,驗證碼,动态码,認証コード,確認コード,ワンタイム,인증 번호,인증 코드,código de verificación,código de verificação,código de seguridad,código de segurança,code de vérification,code de sécurité,bestätigungscode,sicherheitscode,einmalcode,код подтверждения,одноразовый код,код из смс',
    ),
  ],
  [
    'password',
    anyPhrase(
      'password*,passwd,pass,pwd,pw,passphrase,passcode,newpass*,oldpass*,pin,secret,api key,apikey,private key,secret key,recovery phrase,seed phrase,token,csrfmiddlewaretoken,密码,密碼,口令,パスワード,暗証番号,비밀 번호,암호,contraseña,senha,palavra passe,mot de passe,passwort*,kennwort*,парол*',
    ),
  ],
];

/** Phrases that only sound like secrets. */
const HARMLESS = new RegExp(
  phraseSource(
    'boarding pass,day pass,season pass,bus pass,rail pass,ski pass,parking pass,pass rate,pass mark,secret santa',
  ),
  'g',
);
/** India's postal code is a "PIN code". */
const POSTAL = anyPhrase('postal,postcode,post code,zip,zipcode,address,shipping');

/** Judges by more than the type, which "show password" turns into plain text. */
export function secretKindOf({ type = '', autocomplete = '', label = '' }: FieldClues): SecretKind | undefined {
  if (NEVER_SECRET.has(type)) return undefined;
  let words = toWords(label).replace(HARMLESS, '');
  if (words.includes('pin code') && POSTAL.test(`${words} ${autocomplete}`)) words = words.replace(/\bpin\b/g, '');
  const isNamed = ([kind, names]: [SecretKind, Pattern]) =>
    names.test(words) && !(kind === 'card' && namesOtherCard(words));
  const known = HINTS.find(([, hint]) => hint.test(autocomplete)) ?? LABELS.find(isNamed);
  return known?.[0] ?? (type === 'password' ? 'password' : undefined);
}

/** A form that is sent by GET puts its password into the address. `among` narrows the names that count. */
export const maskParameters = (address: string, among = /./): string =>
  address.replace(/(?<=[?&#])([^=?&#]+)=[^&#]+/g, (pair, name: string) => {
    // In Firefox, a content script cannot iterate over its `keys()`.
    const [[label = ''] = []] = [...new URLSearchParams(pair)];
    return among.test(label) && secretKindOf({ label }) ? `${name}=${MASK}` : pair;
  });

export const withoutCredentials = (address: string): string =>
  maskParameters(Object.assign(new URL(address), { username: '', password: '' }).href);
