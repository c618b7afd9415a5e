import { useLayoutEffect, useState } from 'preact/hooks';
import { hostOf } from '../../utils/lib/addresses';
import { Failure } from '../../utils/lib/failure';
import { ROUTINE_VERSION, type Routine, type SavedRoutine } from '../../utils/protocol/routines';
import { type WatchRule, watchRuleSchema } from '../../utils/protocol/watches';
import { freeRoutineName, routineNameOf } from '../../utils/routines/names';
import { escapeText } from '../../utils/routines/steps';
import { watchableIn } from '../../utils/routines/watches/check';
import { sendCommand } from '../client/commands';
import { savedRoutines, saveRoutine } from '../client/routines';
import { Button } from '../controls/button';
import { Select, TextField } from '../controls/fields';
import { Form } from '../controls/form';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { ScheduleFields, scheduleFrom } from './schedule-fields';

const RULES: WatchRule['kind'][] = ['change', 'above', 'below'];
const SCHEDULES = ['every', 'weekly'] as const;
const PAGE_VALUE = 'value';

/** A routine that opens a page and reads one value, named after that. */
function routineFor(fields: FormData): Routine {
  const field = (name: string) => String(fields.get(name)).trim();
  const url = /^\w+:\/\//.test(field('url')) ? field('url') : `https://${field('url')}`;
  if (!/^https?:/i.test(url) || !URL.canParse(url)) throw new Failure(t('watchBadAddress'));
  const taken = savedRoutines.value.map(({ routine }) => routine.name);
  const [label, column, within] = ['label', 'column', 'within'].map((each) => escapeText(field(each)) || undefined);
  return {
    version: ROUTINE_VERSION,
    name: freeRoutineName(routineNameOf(field('label')), taken),
    description: `${field('label')} · ${hostOf(url)}`,
    url,
    inputs: [],
    steps: [{ type: 'read', label, column, within, saveAs: PAGE_VALUE }],
  };
}

/** Sets up a watch of a page or of a routine's reading, or changes the rule and the schedule of one that is `saved`. */
export function WatchForm({ saved, onClose }: { saved?: SavedRoutine; onClose(): void }) {
  const { watch } = saved ?? {};
  const [source, setSource] = useState(saved && watch ? `${saved.routine.name} ${watch.value}` : '');
  // A routine has one schedule, which its watch shares.
  const { schedule } = savedRoutines.value.find(({ routine }) => routine.name === source.split(' ')[0]) ?? {};
  const [rule, setRule] = useState<string>(watch?.rule.kind ?? 'change');
  const [kind, setKind] = useState<string>('every');
  useLayoutEffect(() => setKind(schedule?.kind === 'weekly' ? 'weekly' : 'every'), [source]);
  const { run, pending, error } = useAction();
  const readings = savedRoutines.value.flatMap((each) =>
    each.watch ? [] : watchableIn(each.routine).map((value) => [each.routine.name, value] as const),
  );

  async function save(fields: FormData): Promise<void> {
    const chosen = {
      rule: watchRuleSchema.parse({ kind: rule, threshold: Number(fields.get('threshold')) }),
      schedule: scheduleFrom(fields),
    };
    const routine = source ? undefined : routineFor(fields);
    const [name = '', value = PAGE_VALUE] = routine ? [routine.name] : source.split(' ');
    if (routine) await saveRoutine(JSON.stringify(routine));
    if (chosen.schedule) await sendCommand('setWatch', { name, value, rule: chosen.rule, schedule: chosen.schedule });
    onClose();
  }

  return (
    <Form class="stack routine-part" onSubmit={(fields) => run(() => save(fields))}>
      {!saved && readings.length > 0 && (
        <Select label={t('watchSource')} value={source} onInput={(event) => setSource(event.currentTarget.value)}>
          <option value="">{t('watchSourcePage')}</option>
          {readings.map(([name, value]) => (
            <option value={`${name} ${value}`}>{t('watchSourceRoutine', value, name)}</option>
          ))}
        </Select>
      )}
      {!source && <PageFields />}
      <div class="row">
        <Select label={t('watchRule')} value={rule} onInput={(event) => setRule(event.currentTarget.value)}>
          {RULES.map((option) => (
            <option value={option}>{t(`watchRule_${option}`)}</option>
          ))}
        </Select>
        {rule !== 'change' && (
          <TextField
            type="number"
            step="any"
            name="threshold"
            label={t('watchThreshold')}
            required
            defaultValue={watch && 'threshold' in watch.rule ? watch.rule.threshold : ''}
          />
        )}
      </div>
      <Select name="kind" label={t('watchChecks')} value={kind} onInput={(event) => setKind(event.currentTarget.value)}>
        {SCHEDULES.map((option) => (
          <option value={option}>{t(`schedule_${option}`)}</option>
        ))}
      </Select>
      <ScheduleFields key={`${kind} ${source}`} kind={kind} schedule={schedule} />
      <Notice tone="error">{error}</Notice>
      <div class="row">
        <Button type="submit" look="primary" disabled={pending}>
          {t('watchSave')}
        </Button>
        <Button onClick={onClose}>{t('cancel')}</Button>
      </div>
    </Form>
  );
}

function PageFields() {
  return (
    <>
      <TextField name="url" inputMode="url" label={t('watchAddress')} required />
      <TextField name="label" label={t('watchLabel')} hint={t('watchLabelHint')} required maxLength={200} />
      <div class="row">
        <TextField name="column" label={t('watchColumn')} hint={t('watchColumnHint')} maxLength={200} />
        <TextField name="within" label={t('watchWithin')} hint={t('watchWithinHint')} maxLength={200} />
      </div>
    </>
  );
}
