// Which frame an action belongs to.
import type { Plan } from '../agent/tool';
import type { PageAction } from '../protocol/page-acting';
import { TOP_FRAME } from '../tabs/page-calls';
import { planActions } from './act';
import type { Kit } from './kit';

export function planOnRef(kit: Kit, ref: string | undefined, action: PageAction, answer?: string): Promise<Plan> {
  return planActions(kit, [{ frameId: ref ? kit.workspace.frameOf(ref) : TOP_FRAME, action }], answer);
}
