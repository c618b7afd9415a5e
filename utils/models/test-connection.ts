import type { Prompt, Reply } from '../agent/model';
import { asMessage, explain, msg, sentences, UserFailure } from '../i18n/messages';
import type { Blobs } from '../protocol/blobs';
import type { Profile } from '../protocol/profiles';
import type { UserText } from '../protocol/user-text';
import { connectModel } from './connect';
import { ASSUMED_PRICE, listedPrice, PRICE_SOURCE } from './prices';

/** Offers a tool, since many servers fail only on a request that has one. */
const TRIAL: Prompt = {
  instructions: 'This is a connection test.',
  tools: [
    {
      name: 'finish',
      description: 'Ends the test.',
      parameters: { type: 'object', properties: { answer: { type: 'string' } }, required: ['answer'] },
    },
  ],
  messages: [{ role: 'user', text: 'Call finish with the answer "OK".' }],
};

const refuse = () => Promise.reject(new Error('The connection test has no files.'));
const NO_BLOBS: Blobs = { get: refuse, put: refuse };

function describePrice(profile: Profile, { usage }: Reply): UserText {
  if (profile.price) return msg('ownPrices');
  const listing = listedPrice(profile, usage.input);
  if (listing) {
    return msg('listedPrice', `$${listing.input}`, `$${listing.output}`, PRICE_SOURCE);
  }
  if (usage.dollars === undefined) return msg('priceUnknown');
  return usage.estimated
    ? msg('priceAssumed', `$${ASSUMED_PRICE.input}`, `$${ASSUMED_PRICE.output}`)
    : msg('priceReported');
}

/** Makes one small request, and tells what was learnt or why it failed. */
export async function testConnection(profile: Profile, key: string | undefined) {
  const controller = new AbortController();
  try {
    const model = await connectModel(profile, key, NO_BLOBS);
    const window = msg('testWindow', model.contextWindow.toLocaleString('en'));
    const reply = await model.reply(TRIAL, controller.signal, ({ retry }) => {
      if (retry) controller.abort(new UserFailure(sentences(retry.cause, msg('testAgain'))));
    });
    const verdict = reply.calls.length > 0 ? msg('testWorks', model.name) : msg('testNoTool', model.name);
    return { ok: true, ...asMessage(sentences(verdict, window, describePrice(profile, reply))) };
  } catch (error) {
    return { ok: false, ...asMessage(explain(error)) };
  }
}
