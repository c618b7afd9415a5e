import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '../../utils/lib/text';
import { z } from '../../utils/lib/zod';
import { secretLabelSchema, settingsSchema } from '../../utils/protocol/settings';
import type { Remote } from '../browser/remote';
import { replaceFile } from '../common/files';
import type { TaskOptions } from './options';

/** The limits to put back and the secrets to delete. It is kept in the profile, since the browser may go first. */
const loanSchema = z.object({ limits: settingsSchema.shape.limits, secrets: z.array(secretLabelSchema) });
const loanPath = (profile: string) => join(profile, 'errand-lent.json');

/** Gives the browser a call's model, limits and secrets. Returns a function that takes the last two out again. */
export async function lendSettings(
  remote: Remote,
  { model, limits, secrets, profile }: Pick<TaskOptions, 'model' | 'limits' | 'secrets' | 'profile'>,
): Promise<() => Promise<void>> {
  if (profile) await takeBackLent(remote, profile);
  const before = await remote.command('getSettings', {});
  const added = secrets
    .map(({ site, name }) => ({ site, name }))
    .filter(({ site, name }) => !before.secrets.some((saved) => saved.site === site && saved.name === name));
  if (profile) await replaceFile(loanPath(profile), JSON.stringify({ limits: before.settings.limits, secrets: added }));

  const given = Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit !== undefined));
  await remote.command('saveSettings', { changes: { limits: { ...before.settings.limits, ...given } } });
  for (const secret of secrets) await remote.command('saveSecret', secret);
  // An empty key would delete the saved one, which the extension sends only to the origin that it was saved for.
  if (model) await remote.command('saveProfile', { profile: model.profile, key: model.key || undefined });

  return async () => {
    if (!profile) return;
    await takeBackLent(remote, profile).catch(() => {
      if (added.length > 0)
        console.error(
          `This call's secrets are still in ${profile}. Errand removes them when it next opens that profile.`,
        );
    });
  };
}

/** Takes out of a lasting profile what a call has lent it, if anything. */
export async function takeBackLent(remote: Remote, profile: string): Promise<void> {
  const path = loanPath(profile);
  const { data: loan } = loanSchema.safeParse(parseJson(await readFile(path, 'utf8').catch(() => '')));
  if (!loan) return;
  for (const label of loan.secrets) await remote.command('deleteSecret', label);
  await remote.command('saveSettings', { changes: { limits: loan.limits } });
  await rm(path);
}
