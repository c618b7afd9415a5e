import type { Prompt, Reply } from '../agent/model';
import { Failure, messageOf } from '../lib/failure';
import type { Blobs } from '../protocol/blobs';
import type { Profile } from '../protocol/profiles';
import { connectModel } from './connect';
import { listingOf, PRICE_SOURCE } from './prices';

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

function describePrice(profile: Profile, { usage }: Reply): string {
  if (profile.price) return 'Costs use your own prices.';
  const listing = listingOf(profile);
  if (listing) {
    return `A million tokens cost $${listing.input} in and $${listing.output} out, according to ${PRICE_SOURCE}.`;
  }
  return usage.dollars === undefined ? 'Its price is unknown.' : 'The provider reports each cost.';
}

/** Makes one small request, and tells what was learnt or why it failed. */
export async function testConnection(profile: Profile, key: string | undefined) {
  const controller = new AbortController();
  try {
    const model = await connectModel(profile, key, NO_BLOBS);
    const window = `Errand will use a window of ${model.contextWindow.toLocaleString('en')} tokens.`;
    const reply = await model.reply(TRIAL, controller.signal, ({ retry }) => {
      if (retry) controller.abort(new Failure(`${retry.cause} Check the address and the server, then test again.`));
    });
    const verdict =
      reply.calls.length > 0
        ? `The model ${model.name} works.`
        : `The model ${model.name} answered, but did not call a tool when asked to.`;
    return { ok: true, message: `${verdict} ${window} ${describePrice(profile, reply)}` };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  }
}
