import { ArrowRightLeft, Bot, Code, FoldVertical, Telescope } from 'lucide-preact';
import { type Activity, type Delegate, type Remark, stepsIn } from '../../utils/journal/steps';
import { Disclosure } from '../controls/disclosure';
import { Excerpt } from '../controls/excerpt';
import { formatSteps, joinFacts } from '../format';
import { t } from '../i18n';
import { Markdown } from '../markdown/markdown';
import { describeEnding } from './ending';
import { Latest } from './latest';
import { StepRow } from './step';

const SHOWN_ACTIVITIES = 30;
const SHOWN_OF_ACTIVE_DELEGATE = 3;

const countSteps = (activities: Activity[]): string => formatSteps(stepsIn(activities).length);

/** A stretch of steps, which folds away once its run is over. */
export function Work({ activities, isActive }: { activities: Activity[]; isActive: boolean }) {
  return (
    <li class="work">
      <Disclosure summary={countSteps(activities)} openByDefault={isActive}>
        <Activities activities={activities} count={SHOWN_ACTIVITIES} />
      </Disclosure>
    </li>
  );
}

interface ActivitiesProps {
  activities: Activity[];
  count: number;
  isInRoutine?: boolean;
}

function Activities({ activities, count, isInRoutine = false }: ActivitiesProps) {
  return (
    <Latest class="activities" items={activities} count={count}>
      {(activity) =>
        activity.kind === 'step' ? (
          <StepRow key={activity.key} step={activity} isInRoutine={isInRoutine}>
            {activity.delegates.map((delegate) => (
              <DelegateWork
                key={delegate.agent}
                delegate={delegate}
                isInRoutine={activity.reply.chosenBy === 'routine'}
              />
            ))}
          </StepRow>
        ) : (
          <RemarkRow key={activity.key} remark={activity} />
        )
      }
    </Latest>
  );
}

function DelegateWork({ delegate, isInRoutine }: { delegate: Delegate; isInRoutine: boolean }) {
  const { task, kind, activities, ending } = delegate;
  const isScript = kind === 'script';
  const Icon = isScript ? Code : isInRoutine ? Bot : Telescope;
  const summary = (
    <>
      <Icon class="step-icon" />
      <span>
        <span class="delegate-task">{isScript ? t('script') : task}</span>
        <span class="hint step-facts">{joinFacts(countSteps(activities), ending && describeEnding(ending))}</span>
      </span>
    </>
  );
  return (
    <div class="delegate">
      <Disclosure summary={summary} openByDefault={!ending}>
        {isScript && (
          <div class="step-details">
            <h2>{t('detailCode')}</h2>
            <Excerpt text={task} />
          </div>
        )}
        <Activities
          activities={activities}
          count={ending ? SHOWN_ACTIVITIES : SHOWN_OF_ACTIVE_DELEGATE}
          isInRoutine={isInRoutine}
        />
      </Disclosure>
    </div>
  );
}

function RemarkRow({ remark: { kind, text, to = '' } }: { remark: Remark }) {
  if (kind === 'comment') {
    return (
      <li class="comment">
        <Markdown text={text} />
      </li>
    );
  }
  const Icon = kind === 'handoff' ? ArrowRightLeft : FoldVertical;
  const summary = (
    <>
      <Icon class="step-icon" />
      <span>{kind === 'handoff' ? t('handedOff', to) : t('compacted')}</span>
    </>
  );
  return (
    <li class="remark">
      <Disclosure summary={summary}>
        <div class="step-details">
          <Excerpt text={text} />
        </div>
      </Disclosure>
    </li>
  );
}
