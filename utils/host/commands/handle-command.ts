import { describeRefusal, IN_PLAIN_WORDS } from '../../i18n/faults';
import { explain } from '../../i18n/messages';
import { isWebUrl } from '../../lib/addresses';
import { encodeFile } from '../../lib/base64';
import { done } from '../../lib/replies';
import { z } from '../../lib/zod';
import type { Handlers } from '../../protocol/calls';
import { type CommandReply, type Commands, commands, type SettingsView } from '../../protocol/commands';
import { type SecretLabel, type Settings, settingsSchema } from '../../protocol/settings';
import { blockOn } from '../../safety/judge';
import { requireSite, siteOf } from '../../safety/sites/sites';
import type { Store } from '../../store';
import { keepFile } from '../../store/blobs';
import { EarlyProbe } from '../../tabs/early-probe';
import type { Host } from '../host';
import { historyHandlers } from './history';
import { modelHandlers } from './models';
import { panelHandlers } from './panel';
import { routineHandlers } from './routines';
import { teachingHandlers } from './teaching';

const envelopeSchema = z.object({ command: z.keyof(z.object(commands)), params: z.unknown() });

export async function handleCommand(host: Host, message: unknown): Promise<CommandReply> {
  try {
    const { command, params } = envelopeSchema.parse(message, IN_PLAIN_WORDS);
    const handler = handlersFor(host)[command] as (params: unknown) => unknown;
    return { value: await handler(commands[command].params.parse(params ?? {}, IN_PLAIN_WORDS)) };
  } catch (error) {
    return { error: error instanceof z.ZodError ? describeRefusal(error) : explain(error) };
  }
}

function handlersFor(host: Host): Handlers<Commands> {
  const { runs, history, panels, store } = host;
  const settings = () => settingsViewOf(store);
  return {
    async send({ files: sent, ...message }) {
      const files = await Promise.all(sent.map((file) => keepFile(store.blobs, file)));
      return { conversation: await host.send({ ...message, files }) };
    },
    async expectPage({ url }) {
      if (isWebUrl(url) && !blockOn(url, store.settings.current)) await new EarlyProbe().expect(new URL(url).hostname);
      return done();
    },
    answer: ({ conversation, card, answer }) => runs.answer(conversation, card, answer).then(done),
    revoke: ({ conversation, card }) => runs.revoke(conversation, card).then(done),
    stop({ conversation }) {
      runs.stop(conversation);
      return done();
    },
    pause: ({ conversation }) => runs.pause(conversation).then(done),
    async startOver({ windowId }) {
      await panels.show(windowId, undefined);
      return host.revealWaitingRuns().then(done);
    },
    getBlob: ({ id }) => store.blobs.get(id).then(encodeFile),
    getSettings: settings,
    async saveSettings({ changes }) {
      await store.settings.update((stored) =>
        withTidySites(settingsSchema.parse({ ...stored, ...changes }, IN_PLAIN_WORDS)),
      );
      if (changes.keepDays) await history.tidy();
      return settings();
    },
    saveSecret(secret) {
      const site = requireSite(secret.site);
      return store.secrets
        .update((stored) => [...stored.filter(isOtherThan(secret)), { ...secret, site }])
        .then(settings);
    },
    deleteSecret: (label) => store.secrets.update((stored) => stored.filter(isOtherThan(label))).then(settings),
    ...host.clients.handlers(),
    ...historyHandlers(host),
    ...modelHandlers(store),
    ...panelHandlers(host),
    ...routineHandlers(host),
    ...teachingHandlers(host),
  };
}

function withTidySites(settings: Settings): Settings {
  const tidy = (sites: string[]) => [...new Set(sites.map(requireSite))];
  return {
    ...settings,
    grantedSites: tidy(settings.grantedSites),
    blockedSites: tidy(settings.blockedSites),
    memories: settings.memories.map((memory) => ({
      ...memory,
      site: memory.site ? requireSite(memory.site) : undefined,
    })),
  };
}

function isOtherThan({ site, name }: SecretLabel): (secret: SecretLabel) => boolean {
  return (secret) => secret.site !== siteOf(site) || secret.name !== name;
}

function settingsViewOf({ settings, keys, secrets }: Store): SettingsView {
  return {
    settings: settings.current,
    keyed: settings.current.profiles.filter((profile) => keys.get(profile)).map(({ id }) => id),
    secrets: secrets.current.map(({ site, name }) => ({ site, name })),
  };
}
