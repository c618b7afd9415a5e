import { expect, test } from 'vitest';
import { setUpModel } from '../../../cli/start/model';

const SERVER = 'http://model.test/v1';
const EARLIER = { id: 'custom', baseUrl: SERVER, model: 'earlier', contextWindow: 9000 };
const LOCAL = [
  { id: 'lmstudio', baseUrl: 'http://empty.test/v1' },
  { id: 'ollama', baseUrl: 'http://local.test/v1', model: 'pulled' },
];

/** What `setUpModel` saves and returns, given a stand-in for the extension. */
async function setUp(env, { profiles = [], local = [] } = {}) {
  const saves = [];
  const replies = {
    getSettings: () => ({ settings: { profiles, activeProfile: profiles[0]?.id } }),
    findLocalServers: () => ({ presets: local }),
    listModels: () => ({ models: ['listed'] }),
    saveProfile: (draft) => saves.push(draft),
  };
  const active = await setUpModel(async (name, params) => replies[name](params), env);
  return { active, saves };
}

test('a key alone means OpenAI, ahead of an earlier choice and a local server', async () => {
  const { saves } = await setUp({ OPENAI_API_KEY: 'secret' }, { profiles: [EARLIER], local: LOCAL });
  expect(saves).toMatchObject([{ profile: { provider: 'openai' }, key: 'secret' }]);
});

test('a server with no model named gives the first that it lists', async () => {
  expect((await setUp({ OPENAI_BASE_URL: SERVER })).active).toMatchObject({ baseUrl: SERVER, model: 'listed' });
});

test('the same variables again keep what the user has tuned', async () => {
  const { saves } = await setUp({ OPENAI_BASE_URL: SERVER, OPENAI_MODEL: 'earlier' }, { profiles: [EARLIER] });
  expect(saves).toEqual([{ profile: EARLIER }]);
});

test('with no variables, the earlier choice stands', async () => {
  expect(await setUp({ OPENAI_API_KEY: '' }, { profiles: [EARLIER], local: LOCAL })).toEqual({
    active: EARLIER,
    saves: [],
  });
});

test('else the first local server that has a model is used', async () => {
  expect((await setUp({}, { local: LOCAL })).saves).toMatchObject([
    { profile: { provider: 'ollama', model: 'pulled' } },
  ]);
});

test('else nothing is saved', async () => {
  expect(await setUp({})).toEqual({ active: undefined, saves: [] });
});
