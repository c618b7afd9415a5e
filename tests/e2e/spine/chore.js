// What a model would reply on the practice site. Each step finds its ref in what the extension has sent.

export const TASK = 'turn off the newsletter and delete my old address';
export const ANSWER = 'The newsletter is off and the old address is gone.';

export const clickOn = (role, name, which) => (seen) => ['click', { ref: seen.ref(role, name, which) }];
export const deleteOldAddress = clickOn('button', 'Delete', { after: 'Old address' });
export const finish = ['finish', { answer: ANSWER }];

/** Nine steps over three pages, starting in the shop. */
export const WHOLE_CHORE = [
  clickOn('link', 'Settings'),
  ['find', { text: 'newsletter' }],
  (seen) => ['fill', { fields: [{ ref: seen.ref('checkbox', /newsletter/), value: 'false' }] }],
  clickOn('button', 'Save'),
  ['wait', { text: 'were saved' }],
  clickOn('link', 'Addresses'),
  ['read_page', { scope: 'page' }],
  deleteOldAddress,
  finish,
];

export const addressesOn = (site) => site.state.addresses.map(({ id }) => id);
