import { Failure } from '../lib/failure';
import type { Preset, Profile } from '../protocol/profiles';
import { isNearby, parseAddress } from './address';

const CUSTOM: Preset = { id: 'custom', name: 'Custom', kind: 'custom', protocol: 'chat', baseUrl: '' };

export const PRESETS: readonly Preset[] = [
  {
    id: 'openai',
    name: 'OpenAI',
    kind: 'hosted',
    protocol: 'responses',
    baseUrl: 'https://api.openai.com/v1',
    model: 'gpt-6.1-sol',
  },
  {
    id: 'anthropic',
    name: 'Anthropic',
    kind: 'hosted',
    protocol: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    model: 'claude-sonnet-5-5',
  },
  {
    id: 'gemini',
    name: 'Gemini',
    kind: 'hosted',
    protocol: 'chat',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    model: 'gemini-3.8-flash',
  },
  { id: 'openrouter', name: 'OpenRouter', kind: 'hosted', protocol: 'chat', baseUrl: 'https://openrouter.ai/api/v1' },
  { id: 'azure', name: 'Azure', kind: 'hosted', protocol: 'responses', baseUrl: '' },
  {
    id: 'deepseek',
    name: 'DeepSeek',
    kind: 'hosted',
    protocol: 'chat',
    baseUrl: 'https://api.deepseek.com/v1',
    model: 'deepseek-flash',
  },
  {
    id: 'qwen',
    name: 'Qwen',
    kind: 'hosted',
    protocol: 'chat',
    baseUrl: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
  },
  {
    id: 'kimi',
    name: 'Kimi',
    kind: 'hosted',
    protocol: 'chat',
    baseUrl: 'https://api.moonshot.ai/v1',
    model: 'kimi-k2.6',
  },
  {
    id: 'groq',
    name: 'Groq',
    kind: 'hosted',
    protocol: 'chat',
    baseUrl: 'https://api.groq.com/openai/v1',
    model: 'openai/gpt-oss-120b',
  },
  { id: 'ollama', name: 'Ollama', kind: 'local', protocol: 'chat', baseUrl: 'http://localhost:11434/v1' },
  { id: 'lmstudio', name: 'LM Studio', kind: 'local', protocol: 'chat', baseUrl: 'http://localhost:1234/v1' },
  { id: 'llamacpp', name: 'llama.cpp', kind: 'local', protocol: 'chat', baseUrl: 'http://localhost:8080/v1' },
  { id: 'vllm', name: 'vLLM', kind: 'local', protocol: 'chat', baseUrl: 'http://localhost:8000/v1' },
  { id: 'chrome', name: 'Chrome built-in', kind: 'builtin', protocol: 'builtin', baseUrl: '', model: 'built-in' },
  CUSTOM,
];

export function presetOf(profile: Pick<Profile, 'provider'>): Preset {
  return PRESETS.find(({ id }) => id === profile.provider) ?? CUSTOM;
}

/** Whether someone else runs the model, and so may charge for it. */
export function isHosted(profile: Pick<Profile, 'provider' | 'baseUrl'>): boolean {
  const { kind } = presetOf(profile);
  return kind === 'hosted' || (kind === 'custom' && !isNearby(profile.baseUrl));
}

/** Ports such as 8000 and 8080 serve anything, so of the local servers only Ollama is known by its port. */
export function presetAt(address: URL): Preset {
  if (/\.(openai|cognitiveservices|services\.ai)\.azure\.com$/.test(address.hostname)) {
    return presetOf({ provider: 'azure' });
  }
  if (address.port === '11434') return presetOf({ provider: 'ollama' });
  return PRESETS.find(({ kind, baseUrl }) => kind === 'hosted' && baseUrl.startsWith(`${address.origin}/`)) ?? CUSTOM;
}

/** `provider` may also name one of OpenAI's two protocols. */
function choosePreset(provider: string | undefined, baseUrl: string | undefined): Preset {
  if (!provider) return baseUrl ? presetAt(parseAddress(baseUrl)) : presetOf({ provider: 'openai' });
  if (provider === 'chat' || provider === 'responses')
    return { ...choosePreset(undefined, baseUrl), protocol: provider };
  const preset = PRESETS.find(({ id }) => id === provider.toLowerCase().replace(/[^a-z]/g, ''));
  if (preset) return preset;
  const names = [...PRESETS.map(({ id }) => id), 'chat', 'responses'];
  throw new Failure(`There is no provider "${provider}". Choose one of: ${names.join(', ')}.`);
}

/** The profile that command-line flags or environment variables describe. Throws a `Failure` on a wrong one. */
export function profileFor(choice: { provider?: string; baseUrl?: string; model?: string }): Profile {
  const preset = choosePreset(choice.provider, choice.baseUrl);
  const baseUrl = choice.baseUrl?.trim() || preset.baseUrl;
  const model = choice.model?.trim() || preset.model;
  if (!baseUrl && preset.kind !== 'builtin') throw new Failure(`${preset.name} needs the server's base URL.`);
  if (!model) throw new Failure('Name the model to use.');
  return {
    id: preset.id,
    name: preset.name,
    provider: preset.id,
    protocol: preset.protocol,
    baseUrl: baseUrl && tidyAddress(baseUrl),
    model,
  };
}

/** The base URL that a pasted address means. */
export function tidyAddress(pasted: string): string {
  const url = parseAddress(pasted);
  const preset = presetAt(url);
  if (preset.id === 'azure') return `${url.origin}/openai/v1`;
  if (preset.kind === 'hosted' && preset.baseUrl.startsWith(url.href)) return preset.baseUrl;
  if (url.pathname === '/' || (preset.id === 'ollama' && url.pathname.startsWith('/api'))) url.pathname = '/v1';
  return url.href;
}
