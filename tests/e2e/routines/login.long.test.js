import { expect, test } from 'vitest';
import { inEnglish } from '../../../utils/i18n/messages';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { approveToEnd, example, play } from './inn.js';
import { POSTED, register, resultsOf, SCRIPTED, tableOf } from './register.js';

const LOGIN = `<title>Portal</title><form method=post action=/session><label>Guest <input name=user></label>
  <label>Password <input type=password name=password></label><button>Go</button></form>`;

const redirect = (response, location) => void response.writeHead(303, { location }).end();
const REFUSALS = {
  withWayBack: (response) => redirect(response, '/login?next=/'),
  bare: (response) => redirect(response, '/login'),
  inPlace: () => LOGIN,
  unauthorized: (response, { method }) => (method === 'GET' ? LOGIN : void response.writeHead(401).end()),
};

inEachBrowser('a routine that meets a login', (errand) => {
  /** Its login leads to a page that the routine does not know. */
  async function serve(routes, refuse, session) {
    const guard = (route) => (request, response) => {
      if (!session.isOpen) return refuse(response, request);
      return typeof route === 'function' ? route(request, response) : route;
    };
    return errand.serve({
      ...Object.fromEntries(Object.entries(routes).map(([key, route]) => [key, guard(route)])),
      '/login': LOGIN,
      '/home': '<p>Welcome',
      'POST /session': (_, response) => {
        session.isOpen = true;
        redirect(response, '/home');
      },
    });
  }

  /** Plays the user, who approves once and logs in when asked to. Gives the kinds of the cards. */
  async function attend(run, site) {
    const { conversation } = run;
    while (true) {
      const { id, card } = await conversation.until(() => conversation.openCards[0] ?? conversation.ending);
      if (!id) break;
      if (card.cause === 'login') {
        const page = await errand.pageAt(`:${site.port}`);
        await page.type('[name=password]', 'sesame');
        await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
      }
      await conversation.answer(id, { choice: 'approve', count: card.offers?.includes('count') ? 9 : 1 });
      await conversation.until(() => conversation.openCards.every((each) => each.id !== id));
    }
    return run.cards.map(({ kind, cause }) => (kind === 'handover' ? cause : kind));
  }

  test('hands the page over before a condition takes that for the answer', async () => {
    const server = register();
    const site = await serve(server.routes(POSTED), REFUSALS.inPlace, {});
    const steps = [{ type: 'if', condition: { text: 'Room' }, steps: example('add-guests', site).steps[0].steps }];
    const run = await play(errand, { ...example('add-guest', site), steps }, { inputs: { guest: 'Ann' } });
    expect(await attend(run, site)).toEqual(['login', 'approval']);
    expect([run.conversation.ending.reason, server.stored]).toEqual(['finished', ['Ann']]);
  });

  test.each([
    ['withWayBack', 'form', 'done'],
    ['unauthorized', 'script', 'done'],
    ['bare', 'script', 'done'],
    // Only the site can tell whether it took a write that it answered so.
    ['bare', 'form', 'unknown'],
    ['inPlace', 'form', 'unknown'],
  ])('a batch goes on after its session ends (%s, by %s), and that row is %s', async (refusal, sender, status) => {
    const session = { isOpen: true };
    const server = register((guest) => {
      session.isOpen = guest !== 'Ann';
    });
    const site = await serve(server.routes(sender === 'form' ? POSTED : SCRIPTED), REFUSALS[refusal], session);
    const run = await play(errand, example('add-guests', site), { csv: tableOf(['Ann', 'Bo', 'Cy']) });
    expect((await attend(run, site)).filter((kind) => kind === 'login')).toHaveLength(1);
    expect((await resultsOf(errand, run)).map((row) => row.status)).toEqual(['done', status, 'done']);
    expect(server.stored).toEqual(status === 'done' ? ['Ann', 'Bo', 'Cy'] : ['Ann', 'Cy']);
  });

  test('knows a login by its kind of page, and not by a box or a word', async () => {
    const text = `<p>${'News of the day. '.repeat(40)}`;
    const pages = {
      '/a': [true, `<title>Sign in - Acme</title>${text}<button>Sign in with Acme ID</button>`],
      '/b': [true, '<h1>Anmelden</h1><input autocomplete=username><button>Weiter</button>'],
      '/c': [true, `${text}<dialog>${LOGIN}</dialog><script>document.querySelector('dialog').showModal()</script>`],
      '/d': [true, `${text}<iframe src=/login style="width: 90vw; height: 80vh"></iframe>`],
      '/e': [false, `${text}${LOGIN.replace('Go<', 'Log in<')}`],
      '/f': [false, '<h1>Login history</h1><a href=/f>Login history</a><input type=search>'],
      '/g': [false, '<input name=name><input name=mail><input type=password><button>Add user</button>'],
      '/h': [false, '<input type=password><input type=password><button>Change</button>'],
    };
    const routes = Object.entries(pages).map(([path, [, page]]) => [path, page]);
    const site = await errand.serve({ ...Object.fromEntries(routes), '/login': LOGIN, '/': '<p>Start' });
    const steps = Object.keys(pages).map((path) => ({ type: 'navigate', to: site.url(path) }));
    const run = await play(errand, { version: 1, name: 'tour', url: site.url(), steps });
    await approveToEnd(run);
    const results = run.eventsOf('call_result').slice(1, -1);
    expect(results.map(({ details }) => details.some(({ kind }) => kind === 'login'))).toEqual(
      Object.values(pages).map(([isLogin]) => isLogin),
    );
  });

  test('a watch says that it needs one, and waits for nobody', async () => {
    const site = await serve({ '/': '<p>Price: 4' }, REFUSALS.bare, {});
    const steps = [{ type: 'read', label: 'Price', saveAs: 'price' }];
    await errand.command('saveRoutine', { json: JSON.stringify({ version: 1, name: 'w', url: site.url(), steps }) });
    const schedule = { kind: 'every', minutes: 60 };
    await errand.command('setWatch', { name: 'w', value: 'price', rule: { kind: 'change' }, schedule });
    const broken = await waitFor(async () => (await errand.command('listRoutines', {})).routines[0].watch.broken);
    expect(inEnglish(broken.cause)).toBe(`localhost:${site.port} asks you to log in.`);
  });
});
