// What the model is told when it meets something that browsers keep for real input. docs/pages.md has the full list.

const HAND_OVER = 'If it is needed, hand over to the user.';

export const LIMITS = {
  filePicker: 'Only a person can open the file chooser.',
  howToUpload:
    'To upload an attached file, fill this with its name, or, if this has closed, the button that showed it.',
  nativePicker: 'Only a person can open its picker. Use fill to set it.',
  contextMenu: "The page has no menu of its own here, and only a person can open the browser's.",
  clipboard: 'Only a person can use the clipboard. Read the text, and write it with fill.',
  browserShortcut: "If nothing came of it: only a person can use the browser's own shortcuts.",
  needsPerson: `Browsers allow full screen and printing only after a person's click. ${HAND_OVER}`,
  noOpener: `That window cannot answer the page that opened it, as a sign-in or a look-up must, unless the user allows pop-ups on this site. ${HAND_OVER}`,
  ownWindow: `It can answer this page, and may do so by itself. Only a person can act in it. ${HAND_OVER}`,
  hiddenFeed: 'This tab is hidden, where some feeds do not load more. If more is expected, ask the user to show it.',
};
