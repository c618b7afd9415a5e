import { expect, test } from 'vitest';
import { passwordsIn } from '../../../utils/safety/secrets/in-messages';

test.each([
  ['Log in as ann with password hunter2 and open the inbox', 'hunter2'],
  ['My password is swordfish.', 'swordfish'],
  ['user: ann, pw: Tr0ub4dor&3, then export', 'Tr0ub4dor&3'],
  ['The password for the bank is "correct horse battery"', 'correct horse battery'],
  ['Change my password to N3w!pass', 'N3w!pass'],
  ['Sign in with ann@a.test / s3cret!', 's3cret!'],
  ['credentials ann:s3cret', 's3cret'],
  ['Open https://ann:s3cret@a.test/', 's3cret'],
  ['PIN is 4821', '4821'],
  ['用户名 ann，密码是abc12345，然后登录', 'abc12345'],
  ['パスワードはabc12345です', 'abc12345'],
  ['Mein Passwort lautet Geheim99', 'Geheim99'],
  ['mot de passe : soleil', 'soleil'],
])('%s', (text, password) => expect(passwordsIn(text)).toEqual([password]));

test.each([
  'Reset my password and tell me when it is done',
  'If the password is wrong, stop',
  'The password is saved in the browser',
  'Find a password manager under $20',
  'Type the password {{bank}}',
  'Use the password to open settings',
  'Buy a day pass for 2027-03-01',
  'Click "Forgot password" then "Continue"',
  'Log in with Google',
  'Log in using https://a.test/login',
  'Sign in with Google/GitHub, then star the GitHub repo',
  'Set the address to Bengaluru, PIN code: 560001',
  'Change the boarding pass: Economy to Business',
  'Check that the password is mandatory',
  'Pin "Release notes" to the top',
])('%s holds none', (text) => expect(passwordsIn(text)).toEqual([]));
