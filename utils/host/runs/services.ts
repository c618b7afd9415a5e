import type { Store } from '../../store';
import type { TabOwners } from '../../tabs/tab-owners';
import type { OpenConversations } from '../conversations/open-conversations';
import type { CreateDriver } from '../drivers/environment';

/** What all runs share. */
export interface RunServices {
  store: Store;
  conversations: OpenConversations;
  tabOwners: TabOwners;
  /** Makes the main agent's driver. */
  createDriver: CreateDriver;
}
