import { movesOf } from '../../utils/journal/call-records';
import { wordsIn } from '../../utils/journal/cards';
import { labelOf, savedChangesOf } from '../../utils/journal/changes';
import { type Activity, stateOf, type TimelineStep } from '../../utils/journal/steps';
import { type Block, type RunEnd, timelineOf } from '../../utils/journal/timeline';
import type { Closing } from '../../utils/protocol/cards';
import type { ExportedConversation } from '../../utils/protocol/history';
import type { Change } from '../../utils/protocol/intent';
import { formatMoment, joinFacts } from '../format';
import { localize, t } from '../i18n';
import { changesIn } from '../timeline/changes';
import { answerOf, describeEnding } from '../timeline/ending';
import { STATES } from '../timeline/step';
import { describePlace, describeStep, describeWriteProblems } from '../timeline/wording';
import { harmlessMarkdown } from './harmless-markdown';

export function asMarkdown({ title, events }: ExportedConversation): string {
  return `${[`# ${plain(title)}`, ...timelineOf(events).flatMap(paragraphsOf)].join('\n\n')}\n`;
}

function paragraphsOf(block: Block): string[] {
  if (block.kind === 'work') return [listOf(block.activities).join('\n')];
  if (block.kind === 'end') return endingOf(block);
  const { at, text, files } = block.event;
  const lines = [...text.split(/\r\n?|\n/), ...files.map(({ name }) => t('exportFile', name))];
  return [`## ${formatMoment(at)}`, lines.map((line) => `> ${plain(line)}`).join('  \n')];
}

function listOf(activities: Activity[]): string[] {
  const nested = (lines: string[]) => lines.map((line) => `  ${line}`);
  return activities.flatMap((activity) => {
    if (activity.kind !== 'step') return activity.kind === 'comment' ? [`- ${plain(activity.text)}`] : [];
    const delegated = activity.delegates.flatMap((each) => [
      `- ${plain(each.task)}`,
      ...nested(listOf(each.activities)),
    ]);
    return [
      itemOf(activity),
      ...nested([...activity.cards.flatMap(({ closed }) => typedOn(closed?.answer)), ...delegated]),
    ];
  });
}

function typedOn(answer: Closing | undefined): string[] {
  const text = wordsIn(answer);
  return text ? [`- ${plain(t('answerSaid', text))}`] : [];
}

function itemOf(step: TimelineStep): string {
  const state = stateOf(step);
  return `- ${plain(joinFacts(describeStep(step), describePlace(step), state !== 'ok' && t(STATES[state].label), ...describeWriteProblems(step)))}`;
}

function changeItemOf(step: TimelineStep): string[] {
  const shown = (state: Change['to']) =>
    typeof state === 'boolean' ? t(state ? 'factOn' : 'factOff') : state || t('factEmpty');
  const lineOf = (change: Change) => `${labelOf(change)}: ${shown(change.from)} → ${shown(change.to)}`;
  return [itemOf(step), ...savedChangesOf(movesOf(step)).map((change) => `  - ${plain(lineOf(change))}`)];
}

function endingOf(end: RunEnd): string[] {
  const { ending } = end.event;
  return [
    `### ${describeEnding(ending)}`,
    ...('answer' in ending ? [harmlessMarkdown(answerOf(ending))] : []),
    ...('message' in ending ? [plain(localize(ending.localized ?? ending.message))] : []),
    ...changesIn(end.steps).flatMap(({ title, steps }) => [`### ${title}`, steps.flatMap(changeItemOf).join('\n')]),
  ];
}

/** One line in which no character is markup. */
function plain(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const escaped = line.replace(/[\\`*_>&|~#$]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&');
  // A backslash would not do for these: an address before it takes it in.
  return escaped.replaceAll('<', '&lt;').replaceAll('[', '&#91;');
}
