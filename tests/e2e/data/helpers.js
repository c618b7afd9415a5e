import Papa from 'papaparse';

export const times = (count, piece) => Array.from({ length: count }, (_, index) => piece(index));

export const lastResult = (run) => run.eventsOf('call_result').at(-1);

/** The bytes of the latest file with this name. */
export async function bytesOf(errand, run, name) {
  const file = run
    .eventsOf('call_result')
    .flatMap(({ files = [] }) => files)
    .findLast((each) => each.name === name);
  if (!file) throw new Error(`No ${name}: ${lastResult(run).text}`);
  return Buffer.from((await errand.command('getBlob', { id: file.id })).base64, 'base64');
}

/** The ref of the first thing that `find` gives for these words. */
export async function refOf(run, text, role) {
  const found = await run.call('find', { text, role });
  const [, ref] = found.match(/\[([\w.-]+)\] /) ?? [];
  if (!ref) throw new Error(`No ${text}: ${found}\n${run.request.text.slice(-3000)}`);
  return ref;
}

/** Collects the list that holds the words `inside`, and gives the saved rows. */
export async function collect(errand, run, inside, next, name = `${crypto.randomUUID()}.csv`) {
  const ref = await refOf(run, inside);
  await run.call('collect', { name, ref, next: next && (await refOf(run, next)) });
  return Papa.parse((await bytesOf(errand, run, name)).toString().trim(), { delimiter: ',' }).data;
}
