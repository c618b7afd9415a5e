import { BROWSER_NAMES } from '../../cli/browser/engine';
import { launchBrowser } from '../../cli/browser/launch';
import { openRemote } from '../../cli/browser/remote';

const only = process.env.ERRAND_BROWSER;
if (only && !BROWSER_NAMES.includes(only)) throw new Error(`ERRAND_BROWSER must be ${BROWSER_NAMES.join(' or ')}.`);

export const BROWSERS = only ? [only] : BROWSER_NAMES;

/** These lead to loopback, as do localhost and 127.0.0.1. No other name resolves. */
const LOOPBACK_NAMES = ['a.test', 'www.a.test', 'b.test', 'c.test'];

/** A browser that is off the network, and the extension page that drives it. */
export async function startBrowser(name, options) {
  const engine = await launchBrowser(name, { loopbackNames: LOOPBACK_NAMES, ...options });
  return { engine, remote: await openRemote(engine) };
}
