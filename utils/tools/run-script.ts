import { defineTool, type ScriptReport } from '../actions/context';
import { CHARACTERS_PER_TOKEN } from '../agent/budget';
import { resultText } from '../agent/result-text';
import { clip } from '../agent/tokens';
import { planRead } from '../agent/tool';
import { asUntrusted } from '../agent/transcript';
import { msg } from '../i18n/messages';
import type { CallRecord } from '../journal/call-records';
import { detailsOf, finalStatusOf, statusFrom } from '../journal/outcomes';
import { shorten } from '../lib/text';
import { ignore } from '../lib/waiting';
import { z } from '../lib/zod';
import type { Detail } from '../protocol/details';
import { readView } from '../tabs/reading/view';

const LONGEST_CODE = 20_000;
const LISTED_CALLS = 15;
const LONGEST_LISTED_CALL = 120;

export const runScript = defineTool({
  name: 'run_script',
  description:
    'Calculate, or do many steps at once: run the body of an async JavaScript function and get what it returns. ' +
    'No DOM or network. Page and file tools are globals: await click({ref}) gives {text} or throws. ' +
    'On a new page, get a ref by (await find({text})).ref. ' +
    'collect and read_file also give rows, as objects of strings; save_file takes rows as content.',
  parameters: z.object({ code: z.string().min(1).max(LONGEST_CODE) }),
  roles: ['operator'],
  isOptional: true,
  isUntrusted: true,
  label: () => msg('stepRunScript'),
  plan: planRead(async ({ code }, context, { id, signal, details }) => {
    const report = await context.runScript(code, id);
    const { ending, records, masked } = report;
    details.push(...detailsOfEnd(report));
    if (masked > 0)
      details.push({
        kind: 'hint',
        text: `Cells that the script got masked: ${masked}. If it saved them, tell the user.`,
      });

    const budget = context.resultBudget / 2;
    const hasActed = records.some(({ decisions }) => decisions.some(({ intent }) => intent.kind !== 'read'));
    const view = hasActed && !signal.aborted ? await readView(context.workspace, budget / 2).catch(ignore) : undefined;
    const output =
      'answer' in ending
        ? ending.answer || 'It returned nothing.'
        : 'message' in ending
          ? ending.message
          : 'The user stopped it.';
    const failed = !('answer' in ending);
    const text = [clip(output, budget / CHARACTERS_PER_TOKEN), summaryOf(records, failed), view?.text]
      .filter(Boolean)
      .join('\n\n');
    // It names no `url`, or an address that the script made up would pass as one that a page offered.
    return {
      text: statusFrom(details, failed) === 'ok' ? text : asUntrusted(text),
      navigated: records.some(({ result }) => result?.navigated),
      failed,
    };
  }),
});

/** A script that a denial or a doubt has ended shares that status. */
function detailsOfEnd({ ending, records, wasInterrupted }: ScriptReport): Detail[] {
  if ('answer' in ending) return [];
  const last = records.at(-1)?.result;
  if (last?.status === 'denied') return detailsOf(last.details, 'failure');
  if (!wasInterrupted && last?.status !== 'unknown') return [];
  return [
    { kind: 'failure', cause: 'interrupted', text: msg(wasInterrupted ? 'scriptInterrupted' : 'scriptEnded_unknown') },
  ];
}

/** Every call that went wrong is named, and the latest ones if the script did. */
function summaryOf(records: CallRecord[], hasFailed: boolean): string {
  if (records.length === 0) return '';
  const calls = records.map((record, index) => ({ ...record.call, number: index + 1, status: finalStatusOf(record) }));
  const listed = calls.filter(({ status }) => hasFailed || status !== 'ok').slice(-LISTED_CALLS);
  const files = records.flatMap(
    ({ result }) => result?.details?.filter(({ kind }) => ['file', 'collected', 'download'].includes(kind)) ?? [],
  );
  return [
    `Calls that went through: ${calls.filter(({ status }) => status === 'ok').length} of ${calls.length}.`,
    ...listed.map((call) =>
      shorten(`${call.number}. ${call.status}: ${call.name} ${call.arguments}`, LONGEST_LISTED_CALL),
    ),
    resultText(files.slice(-LISTED_CALLS)),
  ]
    .filter(Boolean)
    .join('\n');
}
