import type { BatchPreview as Preview } from '../../utils/protocol/batches';
import { Choice, Select, TextField } from '../controls/fields';
import { Notice } from '../controls/notice';
import { t } from '../i18n';
import type { PendingBatch } from './use-batch';
import './batches.css';

const SAME_VALUE = 'same';
const SHOWN_STRAYS = 20;

/** What a batch is about to do with a table, for the user to check and change. */
export function BatchPreview({ batch }: { batch: PendingBatch }) {
  const { preview, error, routine, kept } = batch;
  if (!preview) return error ? <Notice tone="error">{error}</Notice> : <p class="hint">{t('batchReading')}</p>;
  return (
    <section class="stack batch-preview" aria-label={t('batchPreview')}>
      <div>
        <h2>{t('batchRowsToRun', preview.rows + kept.length)}</h2>
        {preview.settled > 0 && <p class="hint">{t('batchSettled', preview.settled)}</p>}
      </div>
      <FirstRows batch={batch} preview={preview} />
      <Strays batch={batch} preview={preview} />
      <div class="batch-sources">
        {routine.inputs.map((input) => (
          <Source key={input.name} batch={batch} header={preview.header} {...input} />
        ))}
      </div>
    </section>
  );
}

interface SourceProps {
  batch: PendingBatch;
  header: string[];
  name: string;
  default?: string;
}

function Source({ batch, header, name, default: preset = '' }: SourceProps) {
  const source = batch.sources[name];
  const choose = (value: string | number) => batch.change({ sources: { [name]: value } });
  return (
    <>
      <Select
        label={t('batchColumnFor', name)}
        hint={source === undefined && t('batchNoColumn')}
        aria-invalid={source === undefined}
        value={typeof source === 'string' ? SAME_VALUE : String(source ?? '')}
        onInput={({ currentTarget: { value } }) => choose(value === SAME_VALUE ? preset : Number(value))}
      >
        <option value="" disabled>
          {t('batchChoose')}
        </option>
        {header.map((title, column) => (
          <option value={column}>{title || t('batchColumnNumber', column + 1)}</option>
        ))}
        <option value={SAME_VALUE}>{t('batchSameValue')}</option>
      </Select>
      {typeof source === 'string' && <TextField label={t('batchValueFor', name)} value={source} onText={choose} />}
    </>
  );
}

/** As the routine will get them. */
function FirstRows({ batch: { sources }, preview }: { batch: PendingBatch; preview: Preview }) {
  if (preview.firstRows.length === 0) return null;
  return (
    <table class="values">
      <caption class="unseen">{t('batchFirstRows')}</caption>
      <tbody>
        {Object.entries(sources).map(([name, source]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {preview.firstRows.map(({ index, cells }) => (
              <td key={index}>{typeof source === 'number' ? cells[source] : (source ?? '?')}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Strays({ batch: { kept, change }, preview: { strays } }: { batch: PendingBatch; preview: Preview }) {
  // A long table may have a subtotal on every page. The last box stands for all the rest.
  const groups = strays
    .slice(0, SHOWN_STRAYS)
    .map((stray, place) => (place < SHOWN_STRAYS - 1 ? [stray] : strays.slice(place)));
  return groups.map(([first, ...rest]) => {
    if (!first) return null;
    const indexes = [first, ...rest].map(({ index }) => index);
    const others = kept.filter((index) => !indexes.includes(index));
    return (
      <Choice
        key={first.index}
        type="checkbox"
        label={t('batchLeaveOut', t(`stray_${first.kind}`, first.line))}
        hint={rest.length > 0 ? t('batchMoreStrays', rest.length) : first.cells.filter(Boolean).join(' · ')}
        checked={!kept.includes(first.index)}
        onChange={({ currentTarget: { checked } }) => change({ kept: checked ? others : [...others, ...indexes] })}
      />
    );
  });
}
