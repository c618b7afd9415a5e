import { readFileSync } from 'node:fs';

const RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const GUIDE = 'https://chromium.googlesource.com/chromium/src/+/main/docs/security/apparmor-userns-restrictions.md';

function restrictsNamespaces(): boolean {
  try {
    return process.getuid?.() !== 0 && readFileSync(RESTRICTION, 'utf8').trim() === '1';
  } catch {
    return false;
  }
}

/** What to add to the `error` of a Chromium that did not start. Over a pipe, its own words seldom reach us. */
export function sandboxAdvice(error: string, isRestricted = restrictsNamespaces()): string {
  if (!isRestricted && !/no usable sandbox/i.test(error)) return '';
  return `
The likely cause is AppArmor: Ubuntu 23.10 and later deny a downloaded Chrome the user namespaces that its sandbox needs.
Install Google Chrome from its .deb package, which is allowed them, or use --browser firefox.
To keep this browser, give it an AppArmor profile: ${GUIDE}`;
}
