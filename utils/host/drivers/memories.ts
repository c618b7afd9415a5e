// What the user has set up for the model to know: instructions, lasting memories and the names of secrets.
import { roomIn } from '../../agent/budget';
import type { Model, ModelRun } from '../../agent/model';
import { newestThatFit } from '../../agent/tokens';
import type { Role } from '../../agent/tool';
import { lastFreshStart } from '../../agent/transcript';
import { eventsOf } from '../../journal/runs';
import { MAIN_AGENT } from '../../protocol/events';
import type { Memory } from '../../protocol/settings';
import { placeholderOf, secretMask } from '../../safety/secrets/mask';
import { siteOf } from '../../safety/sites/sites';
import type { Store } from '../../store';

/** The most that memories may take of the room for the conversation. */
const MEMORY_SHARE = 0.15;

function listOf(memories: Memory[], model: Model): string {
  return newestThatFit(
    memories.map(({ text }) => `- ${text}`),
    roomIn(model) * MEMORY_SHARE,
  ).join('\n');
}

/** A delegate is told its task alone: it reads strangers' pages, and has no need to know the user. */
export function briefingFor(role: Role, model: Model, { settings, secrets }: Store): string[] {
  if (role === 'delegate') return [];
  const { instructions, memories } = settings.current;
  const aboutUser = listOf(
    memories.filter(({ site }) => !site),
    model,
  );
  const labels = secrets.current.map(({ name, site }) => `${placeholderOf(name)} on ${site}`).join(', ');
  const mask = secretMask(secrets.current);
  return [
    instructions.trim() && `The user's standing instructions:\n${mask(instructions.trim())}`,
    aboutUser && `Saved about the user:\n${mask(aboutUser)}`,
    role !== 'researcher' && labels ? `Saved secrets, which fill types for you: ${labels}.` : '',
  ].filter(Boolean);
}

/** Tells the model what was saved about a site when it gets there, and again after a fresh start. */
export async function recallSite({ journal, model }: ModelRun, memories: Memory[]): Promise<void> {
  const { events, agent } = journal;
  if (agent !== MAIN_AGENT || memories.length === 0) return;
  const own = events.slice(lastFreshStart(events, agent)?.from).filter((event) => event.agent === agent);
  const [url] = own.flatMap((event) => ('url' in event && event.url) || []).slice(-1);
  const site = siteOf(url ?? '');
  const list = listOf(
    memories.filter((memory) => memory.site && siteOf(memory.site) === site),
    model,
  );
  const text = `Saved about ${site}:\n${list}`;
  if (!list || eventsOf(own, 'note').some((note) => note.text === text)) return;
  await journal.append({ type: 'note', source: 'errand', text });
}

export function saveMemory({ settings }: Store, { text, site }: Omit<Memory, 'id'>): Promise<void> {
  return settings.update((stored) => {
    const others = stored.memories.filter((memory) => memory.text !== text || memory.site !== site);
    return { ...stored, memories: [...others, { id: crypto.randomUUID(), text, site }] };
  });
}
