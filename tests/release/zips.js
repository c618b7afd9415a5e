import extract from 'extract-zip';
import { inProject, readJson } from '../../cli/project.js';

/** One of the files that `npm run zip` makes: `chrome`, `firefox` or `sources`. */
export const zipOf = (kind) => inProject(`.output/errand-${readJson('package.json').version}-${kind}.zip`);

export async function unzip(kind, folder) {
  await extract(zipOf(kind), { dir: folder });
  return folder;
}
