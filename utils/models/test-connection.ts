import type { Prompt } from '../agent/model';
import type { Blobs } from '../protocol/blobs';
import { messageOf } from '../protocol/failure';
import type { Profile } from '../protocol/profiles';
import { connectModel } from './connect';

const GREETING: Prompt = { instructions: 'Reply with OK.', tools: [], messages: [{ role: 'user', text: 'Hello' }] };
const refuse = () => Promise.reject(new Error('The connection test has no files.'));
const NO_BLOBS: Blobs = { get: refuse, put: refuse };

export async function testConnection(profile: Profile, key: string | undefined) {
  try {
    const model = await connectModel(profile, key, NO_BLOBS);
    await model.reply(GREETING, AbortSignal.timeout(60_000), () => {});
    return { ok: true, message: `${model.name} answered.` };
  } catch (error) {
    return { ok: false, message: messageOf(error) };
  }
}
