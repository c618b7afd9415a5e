import { expect, onTestFinished, test } from 'vitest';
import { inEachBrowser, serveModel } from '../../support/index.js';

const PAGE = `<p>Private words</p><button onclick="document.title='pressed'">Bold</button><input aria-label=Note>`;
const verdict = (allow) => ({ say: JSON.stringify({ allow, reason: 'Off topic.' }) });

inEachBrowser('guardrails', (errand) => {
  const pressBold = (run) => ['click', { ref: run.ref('button', 'Bold') }];

  async function startGuarded(guardrails) {
    const judge = await serveModel();
    onTestFinished(judge.close);
    await errand.command('saveProfile', { profile: { ...judge.profile, id: 'judge' } });
    await errand.profile({});
    await errand.settings({ guardrails: { profile: 'judge', ...guardrails } });
    const site = await errand.serve(PAGE);
    return { judge, run: await errand.start(site.url()) };
  }

  test('blocked words stop a task, an argument and an answer', async () => {
    await errand.settings({ guardrails: { blockedPatterns: ['payroll'] } });
    const site = await errand.serve(PAGE);
    await expect(errand.start(site.url(), { task: 'Open Payroll' })).rejects.toThrow(/blocked/);
    const run = await errand.start(site.url());
    expect(await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Note'), value: 'payroll' }] })).toMatch(
      /blocked/,
    );
    expect(await run.page.$eval('input', ({ value }) => value)).toBe('');
    await run.reply({ say: 'The payroll is late.' });
    expect(await run.ended()).toMatchObject({ reason: 'guardrail' });
  });

  test('the loop runs beside a pending verdict on the task, and no effect comes before it', async () => {
    const { judge, run } = await startGuarded({ checkActions: false });
    expect(await run.call('read_page', {})).toContain('Private words');
    const clicking = run.call(...pressBold(run));
    await run.until(() => run.eventsOf('reply').length === 2);
    (await judge.next()).reply(verdict(false));
    await clicking;
    expect(await run.ended()).toMatchObject({ reason: 'guardrail', message: expect.stringContaining('Off topic') });
    expect(await run.page.title()).toBe('');
  });

  test('the judge of an action is shown the task and the action, and no page text', async () => {
    const { judge, run } = await startGuarded({ checkTask: false });
    judge.script = () => verdict(true);
    await run.call(...pressBold(run));
    expect(await run.page.title()).toBe('pressed');
    expect(judge.requests[0].text).toMatch(/Do errand.*Bold/);
    expect(judge.requests[0].text).not.toContain('Private words');
  });

  test('a verdict that cannot be read asks the user', async () => {
    const { judge, run } = await startGuarded({ checkTask: false });
    judge.script = () => ({ say: 'Probably fine?' });
    await run.call(...pressBold(run));
    expect(await run.card()).toMatchObject({ concerns: ['guardrail'] });
    await run.deny();
    expect(await run.page.title()).toBe('');
  });

  test('a limit on money pauses with a summary, and Continue goes on', async () => {
    await errand.profile({ price: { input: 1000, cached: 1000, output: 0 } });
    await errand.settings({ limits: { dollars: 1.5 } });
    const site = await errand.serve(PAGE);
    const run = await errand.start(site.url());
    await run.reply({ calls: [pressBold(run)], usage: { prompt_tokens: 1000, completion_tokens: 1 } });
    expect(await run.card()).toMatchObject({ kind: 'limit', limit: 'money', summary: expect.stringContaining('$1.5') });
    await run.approve();
    expect((await run.finish()).reason).toBe('finished');
  });
});
