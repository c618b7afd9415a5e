import { Download, Eye, Pencil, RefreshCw, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { toCsv } from '../../utils/files/formats';
import { excerpt } from '../../utils/i18n/quote';
import type { SavedRoutine } from '../../utils/protocol/routines';
import type { Sample, Watch } from '../../utils/protocol/watches';
import { sendCommand } from '../client/commands';
import { offerDownload } from '../client/files';
import { savedRoutines } from '../client/routines';
import { Button } from '../controls/button';
import { useDeletion } from '../controls/confirm';
import { Disclosure } from '../controls/disclosure';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatMoment, joinFacts } from '../format';
import { localize, t } from '../i18n';
import { Chart } from './chart';
import { WatchForm } from './watch-form';
import '../batches/batches.css';
import './watches.css';

const SHOWN_SAMPLES = 10;

export function WatchSettings() {
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <p class="hint">{t('watchesHint')}</p>
      <ul class="entries">
        {savedRoutines.value.map(
          (saved) => saved.watch && <WatchEntry key={saved.routine.name} saved={saved} watch={saved.watch} />,
        )}
      </ul>
      {isAdding ? (
        <WatchForm onClose={() => setAdding(false)} />
      ) : (
        <div>
          <Button icon={Eye} onClick={() => setAdding(true)}>
            {t('watchAdd')}
          </Button>
        </div>
      )}
    </>
  );
}

function WatchEntry({ saved, watch }: { saved: SavedRoutine; watch: Watch }) {
  const { routine, nextAt, runs } = saved;
  const { rule, samples, broken } = watch;
  const [isEditing, setEditing] = useState(false);
  const isChecking = runs?.[0] !== undefined && !runs[0].outcome;
  const summary = (
    <span>
      <strong>
        {joinFacts(routine.description ?? routine.name, broken ? t('watchBroken') : excerpt(samples.at(-1)?.text))}
      </strong>
      <span class="hint">
        {joinFacts(
          rule.kind === 'change' ? t('watchTellsOfChange') : t(`watchTells_${rule.kind}`, rule.threshold),
          isChecking
            ? t('watchChecking')
            : nextAt === undefined
              ? t('watchUnscheduled')
              : t('watchNext', formatMoment(nextAt)),
        )}
      </span>
    </span>
  );
  return (
    <li class="routine watch">
      <Disclosure summary={summary} openByDefault={broken !== undefined}>
        <div class="stack">
          <Notice tone="warning">
            {broken && t('watchBrokenSince', formatMoment(broken.at), localize(broken.cause))}
          </Notice>
          <Chart watch={watch} />
          <Samples samples={samples} />
          {isEditing ? (
            <WatchForm saved={saved} onClose={() => setEditing(false)} />
          ) : (
            <Actions name={routine.name} samples={samples} onEdit={() => setEditing(true)} />
          )}
        </div>
      </Disclosure>
    </li>
  );
}

function Samples({ samples }: { samples: Sample[] }) {
  if (samples.length === 0) return null;
  return (
    <table class="values">
      <thead>
        <tr>
          <th>{t('watchValue')}</th>
          <th>{t('watchFirstSeen')}</th>
          <th>{t('watchLastSeen')}</th>
        </tr>
      </thead>
      <tbody>
        {samples
          .slice(-SHOWN_SAMPLES)
          .toReversed()
          .map(({ at, until, text }) => (
            <tr key={at}>
              <td>{excerpt(text)}</td>
              <td>{formatMoment(at)}</td>
              <td>{formatMoment(until)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function exportSamples(name: string, samples: Sample[]): void {
  // Swedish writes a moment as spreadsheets everywhere read it.
  const moment = (at: number) => new Date(at).toLocaleString('sv');
  const rows = samples.map(({ at, until, text, number }) => [moment(at), moment(until), text, String(number ?? '')]);
  offerDownload(`${name}-values.csv`, new Blob([toCsv([['first seen', 'last seen', 'value', 'number'], ...rows])]));
}

function Actions({ name, samples, onEdit }: { name: string; samples: Sample[]; onEdit(): void }) {
  const { run, error } = useAction();
  const deletion = useDeletion(t('watchDeleteAsk', name), () => run(() => sendCommand('deleteWatch', { name })));
  return (
    <div class="row">
      <Button icon={RefreshCw} onClick={() => run(() => sendCommand('checkWatch', { name }))}>
        {t('watchCheckNow')}
      </Button>
      <Button icon={Pencil} onClick={onEdit}>
        {t('watchChange')}
      </Button>
      <Button icon={Download} disabled={samples.length === 0} onClick={() => exportSamples(name, samples)}>
        {t('watchExport')}
      </Button>
      <Button icon={Trash2} onClick={deletion.ask}>
        {t('watchDelete')}
      </Button>
      {deletion.view}
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
