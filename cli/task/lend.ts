import type { Remote } from '../browser/remote';
import type { TaskOptions } from './options';

/** Gives the browser a call's model, limits and secrets. Returns a function that takes the last two out again. */
export async function lendSettings(
  remote: Remote,
  { model, limits, secrets }: Pick<TaskOptions, 'model' | 'limits' | 'secrets'>,
): Promise<() => Promise<void>> {
  const before = await remote.command('getSettings', {});
  const given = Object.fromEntries(Object.entries(limits).filter(([, limit]) => limit !== undefined));
  await remote.command('saveSettings', { changes: { limits: { ...before.settings.limits, ...given } } });
  for (const secret of secrets) await remote.command('saveSecret', secret);
  if (model) await remote.command('saveProfile', model);

  return async () => {
    await remote.command('saveSettings', { changes: { limits: before.settings.limits } });
    for (const { site, name } of secrets) {
      const wasSaved = before.secrets.some((saved) => saved.site === site && saved.name === name);
      if (!wasSaved) await remote.command('deleteSecret', { site, name });
    }
  };
}
