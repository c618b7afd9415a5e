import { msg, UserFailure } from '../i18n/messages';

/** Which conversation's run works in each tab. Two runs never share one. */
export class TabOwners {
  private readonly owners = new Map<number, string>();

  isFree(tab: number, owner: string): boolean {
    return (this.owners.get(tab) ?? owner) === owner;
  }

  /** Takes all of the tabs, or throws and takes none. */
  claim(owner: string, tabs: number[]): void {
    if (!tabs.every((tab) => this.isFree(tab, owner))) throw new UserFailure(msg('tabBusy'));
    for (const tab of tabs) this.owners.set(tab, owner);
  }

  release(owner: string): void {
    for (const [tab, holder] of this.owners) if (holder === owner) this.owners.delete(tab);
  }
}
