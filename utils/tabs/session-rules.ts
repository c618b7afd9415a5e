import browser, { type DeclarativeNetRequest } from 'webextension-polyfill';

/** Lower ids belong to other parts of the extension. */
const FIRST_ID = 1_000_000;
const ID_RANGE = 1_000_000_000;

export type Rule = Omit<DeclarativeNetRequest.Rule, 'id'>;

/** A set of network rules that is replaced as a whole. Changes apply in the order asked. */
export class SessionRules {
  private ids: number[] = [];
  private content = '[]';
  private applied: Promise<unknown> = Promise.resolve();

  set(rules: Rule[]): Promise<unknown> {
    const content = JSON.stringify(rules);
    if (content === this.content) return this.applied;
    const first = FIRST_ID + Math.floor(Math.random() * ID_RANGE);
    const addRules = rules.map((rule, index) => ({ ...rule, id: first + index }));
    this.content = content;
    const apply = async () => {
      await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: this.ids, addRules });
      this.ids = addRules.map(({ id }) => id);
    };
    this.applied = this.applied.then(apply, apply);
    return this.applied;
  }
}

export async function clearSessionRules(): Promise<void> {
  const rules = await browser.declarativeNetRequest.getSessionRules();
  const removeRuleIds = rules.map(({ id }) => id).filter((id) => id >= FIRST_ID);
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds });
}
