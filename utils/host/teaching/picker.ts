import browser from 'webextension-polyfill';
import { msg, UserFailure } from '../../i18n/messages';
import { ignore } from '../../lib/waiting';
import type { Settings } from '../../protocol/settings';
import { type Picked, type PickKind, pagePickSchema } from '../../protocol/teaching';
import { placeOf } from '../../routines/places';
import { TOP_FRAME } from '../../tabs/page-calls';
import { injectEverywhere, order } from './recorders';

/** Has the user point at something on a page, in one tab at a time. */
export class Picker {
  private current: { tab: number } | undefined;

  constructor(private readonly onChange: () => void) {}

  get isOn(): boolean {
    return this.current !== undefined;
  }

  /** Brings the tab to the front meanwhile. Undefined if the user gave up, or the page went. */
  async pick(windowId: number, tab: number, what: PickKind, settings: Settings): Promise<Picked | undefined> {
    await this.stop();
    const [front] = await browser.tabs.query({ windowId, active: true });
    if (!(await injectEverywhere(tab, settings)).includes(TOP_FRAME)) throw new UserFailure(msg('teachNoPage'));
    const own = { tab };
    this.current = own;
    this.onChange();
    await browser.tabs.update(tab, { active: true });
    const answer = await order(tab, { order: 'pick', what, banner: browser.i18n.getMessage(`pickBanner_${what}`) });
    if (this.current === own) await this.stop();
    if (front?.id !== undefined) await browser.tabs.update(front.id, { active: true }).catch(ignore);
    const picked = pagePickSchema.parse(answer ?? null) ?? undefined;
    if (picked?.kind === 'unclear') throw new UserFailure(msg(what === 'list' ? 'pickNoList' : 'pickNoLabel'));
    return picked?.kind === 'control' ? { kind: 'control', place: placeOf(picked.target) } : picked;
  }

  async stop(): Promise<void> {
    const { tab } = this.current ?? {};
    if (tab === undefined) return;
    this.current = undefined;
    this.onChange();
    await order(tab, { order: 'stopPicking' });
  }
}
