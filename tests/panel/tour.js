// Leads the extension through every view and state, on the practice site with a scripted model.
import { practiceRoutine } from '../../cli/practice-site/routine';
import { pastConversation } from '../support/journal.js';
import { waitFor } from '../support/wait.js';

const ANSWER = `The old address is gone. These are left:

| Label | Street | City |
| --- | --- | --- |
| Home | 12 Harbour Lane | Portwick |
| Work | 90 Foundry Street | Portwick |

See [your addresses](https://shop.example/addresses).`;
const EARLIER = [
  'Compare three kettles under £40 and say which is quietest',
  '把收件箱里的广告邮件删掉',
  'Book a table',
];
const READY = '.card button[aria-disabled=false]';

function attach(input, sizes) {
  const transfer = new DataTransfer();
  for (const [name, size] of Object.entries(sizes)) transfer.items.add(new File([new Uint8Array(size)], name));
  input.files = transfer.files;
  input.dispatchEvent(new Event('change'));
}

export async function tour(errand, camera) {
  const site = await errand.practiceSite();
  await beforeATask(errand, camera, site);
  await firstTask(errand, camera, site);
  await duringATask(errand, camera, await errand.practiceSite());
  await aroundTasks(errand, camera);
}

async function beforeATask(errand, camera, site) {
  await errand.command('deleteProfile', { id: errand.model.profile.id });
  await camera.open('options.html');
  await camera.shoot('00-installed', 'main > .notice');
  await camera.open('sidepanel.html');
  await camera.shoot('01-set-up', '.profile-form', { inManual: 'set-up' });
  await errand.profile({ price: { input: 1, cached: 0.1, output: 5 } });
  await errand.command('saveRoutine', { json: JSON.stringify(practiceRoutine(site.url())) });
  await camera.shoot('02-empty', '.examples');

  await camera.page.$eval('input[type=file]', attach, { 'Prices for the spring.csv': 900, 'Catalogue.pdf': 3e6 });
  await waitFor(async () => JSON.stringify(await errand.evaluate(() => chrome.storage.session.get())).includes('.pdf'));
  await camera.open('sidepanel.html');
  await camera.shoot('22-attach-again', '.composer .notice');
  await camera.click('.notice .chip');
  await camera.click('.composer > .attachments .chip');
}

/** The task of docs/first-task.md. */
async function firstTask(errand, camera, site) {
  const run = await errand.start(site.url(), { task: 'Turn off the newsletter and delete my old address' });
  await run.call('click', { ref: run.ref('link', 'Settings') });
  await run.call('click', { ref: run.ref('checkbox', /newsletter/) });
  await run.call('click', { ref: run.ref('button', 'Save') });
  await camera.shoot('14-save', READY);
  await run.approve();
  await run.call('click', { ref: run.ref('link', 'Addresses') });
  await run.call('click', { ref: run.ref('button', 'Delete', { after: 'Old address' }) });
  await camera.shoot('15-delete', READY, { inManual: 'card' });
  await run.approve();
  await run.finish('The newsletter is off, and the old address is gone.');
  await camera.shoot('16-changes', '.changes > .button', { inManual: 'result' });
  await camera.click('.changes > .button');
  await (await camera.find('.confirm')).evaluate((box) => box.scrollIntoView());
  await camera.shoot('17-undo', '.confirm', { inManual: 'undo' });
}

async function duringATask(errand, camera, site) {
  await errand.settings({ limits: { steps: 4 } });
  const run = await errand.start(site.url(), { task: 'Delete my old address' });
  await run.reply({ say: 'I will open the addresses.', calls: [['click', { ref: run.ref('link', 'Addresses') }]] });
  await run.call('find', { text: 'Delete Old address' });
  await camera.click('.status > .disclosure');
  await camera.shoot('03-running', '.meters');
  await camera.click('.status > .disclosure');

  await run.call('click', { ref: run.ref('button', 'Delete') });
  await camera.shoot('04-card', READY);
  await camera.open('popup.html');
  await camera.shoot('05-popup', READY);
  await camera.open('sidepanel.html');
  await run.approve();

  await run.call('ask_user', { question: 'Shall I keep the work address?', choices: ['Keep it', 'Delete it too'] });
  await camera.shoot('06-question', READY);
  await run.answer({ choice: 'reply', text: 'Keep it' });
  await camera.shoot('07-limit', `[data-kind=limit]${READY}`);
  await run.approve();
  await camera.shoot('18-long-wait', '.long-wait');
  await errand.command('pause', { conversation: run.conversation.id });
  await camera.shoot('19-pausing', `[data-kind=handover]${READY}`);
  await run.call('find', { text: 'Home' });
  await run.approve();
  await run.call('save_file', { name: 'addresses.csv', content: 'Label,City\nHome,Portwick\nWork,Portwick' });
  await run.finish(ANSWER);
  await camera.shoot('08-answer', '.ending table');
  await camera.click('.ending .file > .button');
  await (await camera.find('.preview')).evaluate((preview) => preview.scrollIntoView());
  await camera.shoot('20-preview', '.preview');

  await camera.click('.work > .disclosure');
  await camera.click('.step + .step + .step > .disclosure');
  await (await camera.find('.step-details')).evaluate((details) => details.parentElement.scrollIntoView());
  await camera.shoot('09-step', '.step-details');
  await camera.click('.work > .disclosure');
  await camera.click('.ending > .row > .button');
  await camera.shoot('10-save-routine', '.routine-form');

  await run.send('And the work one?');
  await run.reply({ status: 401, error: 'Incorrect API key provided' });
  await camera.open('sidepanel.html');
  await camera.shoot('11-error', '.ending[data-reason=failed]');
}

async function aroundTasks(errand, camera) {
  const earlier = EARLIER.map((task, index) => pastConversation(task, { at: Date.now() - (index + 1) * 9e7 }));
  await errand.restore({ conversations: earlier });
  const site = await errand.practiceSite();
  const waiting = await errand.start(site.url(), { task: 'Find the cheapest kettle and add it to my cart' });
  await waiting.call('ask_user', { question: 'Which colour?' });
  await errand.start(site.url(), { task: 'Sum up my inbox' });
  await errand.open(site.url('/settings'));
  await camera.click('header [aria-pressed]');
  await camera.click('.listing:nth-child(2) > .button');
  await camera.click('.listing-actions .button:nth-child(2)');
  await camera.shoot('12-history', '.confirm');

  await camera.open('options.html');
  await camera.click('.routine > .disclosure');
  await camera.shoot('13-settings', '.routine .outline');
  await camera.open('options.html', { width: 320, height: 700 });
  await camera.shoot('21-narrow-settings', '.profile');
}
