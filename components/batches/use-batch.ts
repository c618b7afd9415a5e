import { useLayoutEffect, useState } from 'preact/hooks';
import { explain } from '../../utils/i18n/messages';
import { Failure } from '../../utils/lib/failure';
import type { BatchPreview, Columns } from '../../utils/protocol/batches';
import { MAX_FILE_BYTES } from '../../utils/protocol/blobs';
import type { Routine } from '../../utils/protocol/routines';
import { givenFor } from '../../utils/routines/inputs';
import type { Values } from '../../utils/routines/steps';
import { sendCommand } from '../client/commands';
import { encodeFile } from '../client/files';
import { formatSize } from '../format';
import { localize, t } from '../i18n';

/** What fills an input: a column by its place, or one text for every row. */
export type InputSource = number | string;

interface Choices {
  sources: Record<string, InputSource | undefined>;
  /** Rows that look like no record and are to run all the same. */
  kept: number[];
}

export interface PendingBatch extends Choices {
  routine: Routine;
  preview?: BatchPreview;
  error?: string;
  change(choices: Partial<Choices>): void;
  /** `attached` are shown with the run's message, and can be uploaded. */
  start(attached: File[]): Promise<unknown>;
}

async function encodeTable(file: File) {
  if (file.size > MAX_FILE_BYTES) throw new Failure(t('errorFileSize', file.name, formatSize(MAX_FILE_BYTES)));
  return encodeFile(file);
}

/** A batch that the user is about to start, with what they have changed in how its table is read. */
export function useBatch(
  routine: Routine | undefined,
  file: File | undefined,
  given: Values,
): PendingBatch | undefined {
  const json = routine && JSON.stringify(routine);
  const [state, setState] = useState<Pick<PendingBatch, 'preview' | 'error' | keyof Choices>>({
    sources: {},
    kept: [],
  });
  useLayoutEffect(() => {
    let isCurrent = true;
    const show = (read: Pick<PendingBatch, 'preview' | 'error'>) =>
      isCurrent && setState({ ...read, sources: {}, kept: [] });
    show({});
    if (json && file) {
      encodeTable(file)
        .then((csv) => sendCommand('previewBatch', { json, csv }))
        .then(
          (preview) => show({ preview }),
          (error) => show({ error: localize(explain(error)) }),
        );
    }
    return () => {
      isCurrent = false;
    };
  }, [json, file]);
  if (!routine || !json || !file) return undefined;

  const { preview, kept } = state;
  const sources = routine.inputs.map(
    ({ name }) => [name, state.sources[name] ?? preview?.columns[name] ?? givenFor(name, given)] as const,
  );
  const columns: Columns = Object.fromEntries(
    sources.flatMap(([name, source]) => (typeof source === 'number' ? [[name, source]] : [])),
  );
  const shared: Values = Object.fromEntries(
    sources.flatMap(([name, source]) => (typeof source === 'string' ? [[name, source]] : [])),
  );
  const leftOut = preview?.strays.map(({ index }) => index).filter((index) => !kept.includes(index));
  return {
    ...state,
    routine,
    sources: Object.fromEntries(sources),
    change: (choices) => setState({ ...state, ...choices, sources: { ...state.sources, ...choices.sources } }),
    start: async (attached) =>
      sendCommand('runRoutine', {
        json,
        inputs: shared,
        csv: await encodeTable(file),
        choices: preview && { columns, leftOut },
        files: await Promise.all(attached.map(encodeFile)),
      }),
  };
}
