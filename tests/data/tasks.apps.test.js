import { expect, onTestFinished, test } from 'vitest';
import { commandLine, startProgram } from '../support/command.js';
import { BROWSERS, inTurn, serveModel } from '../support/index.js';

const script = (code) => ['run_script', { code }];
const finish = ({ news }) => ['finish', { answer: news.split('\n\n')[0] }];

const PLAYS = {
  total: [
    (seen) => ['collect', { name: 'all.csv', ref: seen.ref('table'), next: seen.ref('link', 'Next') }],
    script(`const { rows } = await read_file({ name: 'all.csv' });
      return rows.reduce((sum, row) => sum + Number(row.Amount.replace(/[$,]/g, '')), 0).toFixed(2)`),
  ],
  statements: [
    script(`const totals = [];
      for (const month of ['January', 'February', 'March']) {
        await click({ ref: (await find({ text: 'Download ' + month })).ref });
        const { rows } = await read_file({ name: month + '.csv' });
        totals.push({ month, total: rows.reduce((sum, row) => sum + Number(row.Debit), 0) });
      }
      const [lowest, , highest] = totals.sort((one, other) => one.total - other.total);
      return highest.month + ' ' + (highest.total - lowest.total).toFixed(2)`),
  ],
  form: [
    ['read_file', { name: 'letter.docx' }],
    script(`const values = { 'Full name': 'Zoë Müller', Email: 'zoe@example.org', 'First day': '2031-03-17', Team: 'Design', Laptop: true };
      const fields = [];
      for (const [text, value] of Object.entries(values)) fields.push({ ref: (await find({ text })).ref, value });
      await fill({ fields, submit: true })`),
  ],
  update: [
    script(`for (const row of (await read_file({ name: 'prices.xlsx' })).rows) {
      await click({ ref: (await find({ text: 'Edit ' + row.Code })).ref });
      await fill({ fields: [{ ref: (await find({ text: 'Price' })).ref, value: row['New price'] }], submit: true });
    }`),
  ],
};

const cases = BROWSERS.flatMap((browser) => Object.keys(PLAYS).map((task) => [task, browser]));
test.each(cases)('a scripted model passes the task %s in %s, under default limits', async (task, browser) => {
  const model = await serveModel({ script: inTurn(...PLAYS[task], finish) });
  onTestFinished(() => model.close());
  const flags = ['--base-url', model.baseUrl, '--model', model.profile.model, '--browser', browser];
  const { code, stdout, stderr } = await startProgram([...commandLine('data-tasks'), ...flags, task]).exited;
  expect(code, stdout + stderr + model.requests.at(-1)?.news).toBe(0);
});
