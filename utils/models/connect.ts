import { promptLimit } from '../agent/budget';
import type { Model } from '../agent/model';
import { msg, UserFailure } from '../i18n/messages';
import type { Blobs } from '../protocol/blobs';
import type { Profile } from '../protocol/profiles';
import { abilitiesOf } from './abilities';
import { tidyKey } from './address';
import { openEndpoint } from './endpoint';
import { hideOriginFrom } from './origin-rule';
import { presetOf } from './presets';
import { type Link, ReliableModel } from './reliable-model';
import { anthropicWire } from './wires/anthropic';
import { MAX_OUTPUT } from './wires/anthropic-request';
import { builtInWindow, builtInWire } from './wires/built-in';
import { chatWire } from './wires/chat';
import { responsesWire } from './wires/responses';

const WIRES = { chat: chatWire, responses: responsesWire, anthropic: anthropicWire };

const PATIENCE_MS = 60_000;
/** A local server is silent while it reads a prompt, and a reasoning model while it thinks. */
const LONG_PATIENCE_MS = 180_000;
/** Below this, the output that Anthropic's protocol must be allowed would not fit beside a full prompt. */
const ROOMY_WINDOW = 80_000;
/** In tokens. Hosted servers disagree on how to cap a reply, so this is only what is set aside for one. */
const LONG_REPLY = 32_000;

async function linkTo(profile: Profile, key: string | undefined, blobs: Blobs): Promise<Link> {
  const { protocol, model } = profile;
  if (protocol === 'builtin') {
    const abilities = { contextWindow: await builtInWindow(), seesImages: false, callsTools: false };
    return { abilities, origin: protocol, patienceMs: LONG_PATIENCE_MS, longestReply: 0, wire: builtInWire };
  }
  if (!model) throw new UserFailure(msg('noModelChosen'));
  const { kind } = presetOf(profile);
  const endpoint = openEndpoint(profile, key);
  if (kind !== 'hosted') await hideOriginFrom(endpoint.baseUrl);
  const abilities = await abilitiesOf(profile, endpoint);
  const needsCap = kind === 'local' || (protocol === 'anthropic' && abilities.contextWindow < ROOMY_WINDOW);
  const maxOutput = needsCap ? abilities.contextWindow - promptLimit(abilities) : undefined;
  const needsCacheMark = profile.provider === 'openrouter' && /^~?anthropic\//.test(model);
  const target = { endpoint, model, blobs, maxOutput, effort: profile.reasoningEffort, needsCacheMark };
  return {
    abilities,
    origin: `${protocol} ${endpoint.baseUrl} ${model}`,
    patienceMs: kind === 'custom' ? PATIENCE_MS : LONG_PATIENCE_MS,
    longestReply: maxOutput ?? (protocol === 'anthropic' ? MAX_OUTPUT : LONG_REPLY),
    wire: (prompt, exchange) => {
      const spoken = protocol === 'chat' && exchange.concessions.has('responses-protocol') ? 'responses' : protocol;
      return WIRES[spoken](target)(prompt, exchange);
    },
  };
}

export async function connectModel(profile: Profile, pastedKey: string | undefined, blobs: Blobs): Promise<Model> {
  const key = tidyKey(pastedKey);
  return new ReliableModel(profile, key, await linkTo(profile, key, blobs));
}
