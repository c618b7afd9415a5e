const ROLES = ['system', 'developer', 'user', 'assistant', 'tool'];

/** Why a real Chat Completions server would refuse this request, if it would. */
export function faultOf({ model, messages, tools }) {
  if (!model) return 'The request names no model.';
  if (!Array.isArray(messages) || messages.length === 0) return '"messages" must be a list that is not empty.';
  if (tools?.length === 0) return '"tools" must not be empty.';
  if (tools?.some((tool) => !isToolName(tool.function?.name))) return 'A tool has an invalid name.';
  if (messages.at(-1).role === 'assistant') return 'The last message must not be from the assistant.';
  return messages.map(faultOfMessage).find(Boolean) ?? faultOfOrder(messages);
}

function faultOfMessage({ role, content, tool_calls: calls }) {
  if (!ROLES.includes(role)) return `"${role}" is not a role.`;
  if (calls?.length === 0) return '"tool_calls" must not be empty.';
  if (!calls && typeof content !== 'string' && !Array.isArray(content)) return `A ${role} message has no content.`;
  if (role === 'tool' && Array.isArray(content) && content.some(({ type }) => type !== 'text')) {
    return 'A tool message can hold only text.';
  }
  if (
    calls?.some((call) => !call.id || !isToolName(call.function?.name) || typeof call.function.arguments !== 'string')
  ) {
    return 'A tool call needs an id, a valid name and its arguments as a string.';
  }
}

/** Each call gets exactly one result, before any other message. */
function faultOfOrder(messages) {
  const issued = new Set();
  const unanswered = new Set();
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!unanswered.delete(message.tool_call_id)) return `The result for ${message.tool_call_id} answers no call.`;
      continue;
    }
    if (unanswered.size > 0) break;
    for (const { id } of message.tool_calls ?? []) {
      if (issued.has(id)) return `The call id ${id} is used twice.`;
      issued.add(id);
      unanswered.add(id);
    }
  }
  if (unanswered.size > 0) return `These calls have no result: ${[...unanswered].join(', ')}.`;
}

function isToolName(name) {
  return /^[\w-]{1,64}$/.test(name ?? '');
}
