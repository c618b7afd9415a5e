import { toolOf } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { parseJson } from '../lib/text';
import { z } from '../lib/zod';
import type { Call } from '../protocol/events';
import type { UserText } from '../protocol/user-text';
import { ROUTINE_TOOLS } from '../routines/tools';
import { TOOLS } from '../tools';

/** A call in its tool's own words. */
export function labelOf(call: Omit<Call, 'id'>): UserText {
  const tool = toolOf(call, [...TOOLS, ...ROUTINE_TOOLS]);
  const args = z.record(z.string(), z.coerce.string()).catch({}).parse(parseJson(call.arguments));
  return tool ? tool.label(args) : msg('stepOther', quoted(call.name));
}
