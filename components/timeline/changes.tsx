import { movesOf } from '../../utils/journal/call-records';
import { savedChangesOf } from '../../utils/journal/changes';
import { changeMadeBy } from '../../utils/journal/outcomes';
import type { TimelineStep } from '../../utils/journal/steps';
import type { RunEnd } from '../../utils/journal/timeline';
import { type LastingHarm, lastingHarmsIn } from '../../utils/journal/undo';
import { joinFacts } from '../format';
import { t } from '../i18n';
import { Latest } from './latest';
import { BriefChange, Undo } from './undo';
import { describePlace, describeStep, describeWriteProblems } from './wording';

const SHOWN_CHANGES = 8;

/** What went through, and apart from that what may have. */
export function changesIn(steps: TimelineStep[]): { title: string; isSure: boolean; steps: TimelineStep[] }[] {
  return [
    { title: t('whatChanged'), isSure: true, steps: steps.filter((step) => changeMadeBy(step) === 'made') },
    { title: t('whatMayHaveChanged'), isSure: false, steps: steps.filter((step) => changeMadeBy(step) === 'unknown') },
  ].filter((changes) => changes.steps.length > 0);
}

export function Changes({ end }: { end: RunEnd }) {
  const harms = lastingHarmsIn(end.steps);
  return changesIn(end.steps).map(({ title, isSure, steps }) => (
    <div key={title} class="changes">
      <h2>{title}</h2>
      <Latest class="change-list" items={steps} count={SHOWN_CHANGES}>
        {(step) => <ChangeRow key={step.key} step={step} harm={harms.get(step)} />}
      </Latest>
      {isSure && <Undo end={end} changes={steps} isExplained={steps.every((step) => harms.has(step))} />}
    </div>
  ));
}

function ChangeRow({ step, harm }: { step: TimelineStep; harm?: LastingHarm }) {
  const fields = savedChangesOf(movesOf(step));
  return (
    <li>
      {describeStep(step)}
      <p class="hint">{joinFacts(fields.length === 0 && describePlace(step), ...describeWriteProblems(step))}</p>
      {fields.map((change) => (
        <BriefChange {...change} />
      ))}
      {harm && <p class="hint lasting">{t(`lasting_${harm}`)}</p>}
    </li>
  );
}
