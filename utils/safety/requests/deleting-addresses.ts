// What Chrome's network rules can tell of an address, with their short patterns. Runs in pages too.

/** The plainest forms of an address that deletes: /delete, /delete-account, /delete/7, /delete.php?id=7 and ?action=delete. */
export const DELETING_ADDRESSES = [
  ...['delete|remove', 'destroy|erase', 'unsubscribe'].map((verbs) => `/(?:${verbs})(?:[-_][a-z]+)?/?(?:$|\\?)`),
  // A bare /trash is a folder.
  '\\d/(?:trash|del)/?(?:$|\\?)',
  ...['delete|remove', 'destroy|trash|del'].flatMap((verbs) => [
    `/(?:${verbs})/\\d+/?(?:$|\\?)`,
    `/(?:${verbs})(?:\\.\\w+)?\\?.*id=`,
    `[?&](?:action|do|op|cmd)=(?:${verbs})(?:$|&)`,
  ]),
];

const ANY_OF_THEM = new RegExp(DELETING_ADDRESSES.join('|'));

export const looksDeleting = (url: string): boolean => ANY_OF_THEM.test(url);
