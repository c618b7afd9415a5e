// What `--attach` and `--secret` give a run.
import { basename, extname } from 'node:path';
import type { SentFile } from '../../utils/protocol/blobs';
import { type Secret, secretSchema } from '../../utils/protocol/settings';
import { siteOf } from '../../utils/safety/sites/sites';
import { readInput } from '../common/files';
import { WrongCall } from '../common/flags';

/** A page that takes an upload may check its type, as a browser would give it. */
const TYPES: Record<string, string> = {
  '.csv': 'text/csv',
  '.docx': 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  '.gif': 'image/gif',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.json': 'application/json',
  '.md': 'text/markdown',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
  '.webp': 'image/webp',
  '.xlsx': 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  '.zip': 'application/zip',
};

export const SECRET_FLAG = /^([\w-]{1,40})(?:@([^=\s]+))?=([A-Za-z_]\w*)$/;

export async function readAttachment(path: string): Promise<SentFile> {
  const base64 = (await readInput(path)).toString('base64');
  return { name: basename(path), type: TYPES[extname(path).toLowerCase()] ?? '', base64 };
}

/** Without a host of its own, a secret is for the sites on which the tasks start. */
export function readSecrets(flag: string, startUrls: string[], env: NodeJS.ProcessEnv): Secret[] {
  const [, name, host, variable = ''] = SECRET_FLAG.exec(flag) ?? [];
  const value = env[variable];
  // Someone may have put the secret itself there, so the variable's name is not repeated.
  if (!value) throw new WrongCall(`--secret ${name} names an environment variable that is not set.`);
  const sites = [...new Set((host ? [host] : startUrls).map(siteOf))].filter(Boolean);
  if (sites.length === 0) throw new WrongCall(`Say which site the secret is for: --secret ${name}@HOST=VARIABLE`);
  return sites.map((site) => {
    const { data } = secretSchema.safeParse({ site, name, value });
    if (!data) throw new WrongCall(`--secret ${name} must have 4 to 4000 characters.`);
    return data;
  });
}
