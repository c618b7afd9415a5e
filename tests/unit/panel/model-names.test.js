import { expect, test } from 'vitest';
import { nameAmong } from '../../../components/settings/models/names';
import { profileFor } from '../../../utils/models/presets';

const saved = (provider, model) => profileFor({ provider, model, baseUrl: 'http://a.test/v1' });
const namesOf = (...profiles) => profiles.map((profile) => nameAmong(profiles, profile));

test.each(['custom', 'openai', 'lmstudio', 'llamacpp'])(
  "a model of %s goes by its own name, or by the user's",
  (id) => {
    expect(namesOf(saved(id, 'qwen3'), { ...saved(id, 'large'), name: '工作' })).toEqual(['qwen3', '工作']);
  },
);

test('one model at two providers is told apart', () => {
  expect(namesOf(saved('custom', 'qwen3'), saved('ollama', 'qwen3'))).toEqual(['Custom · qwen3', 'Ollama · qwen3']);
});
