import { endpointOf } from '../lib/addresses';
import { ignore } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { Detail } from '../protocol/details';
import type { Move } from '../protocol/intent';
import type { Offer } from '../protocol/page-probe';
import { isDeletePage, sendsAgain } from '../safety/repeats';
import { harmOfUrl } from '../safety/requests/url';
import { says } from '../safety/vocabulary';
import { toWords } from '../safety/vocabulary/words';
import type { ActionRecord } from '../tabs/action-record';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';
import type { TrackedWrite } from '../tabs/write-outcome';

const ASKED_ABOUT = ['delete', 'pay', 'send', 'publish', 'account', 'submit'] as const;

type AskedAbout = (typeof ASKED_ABOUT)[number];

const DECLINES = /^no\b|\b(don t|do not)\b/;
const QUESTION_ADDRESS = /\b(form|dialog|modal|confirmation)\b/;

interface ActionFacts {
  harm?: Harm;
  /** Where its link or its form leads. */
  destination?: string;
  load?: Load;
  move?: Move;
}

/** Tells of an approved step that has only led to a question. What seemed to be its write then was none. */
export async function questionAfter(workspace: Workspace, record: ActionRecord, facts: ActionFacts): Promise<Detail[]> {
  const { approved, writes, holds } = record;
  const harm = ASKED_ABOUT.find((each) => each === facts.harm);
  if (!approved || !harm || holds.length > 0 || !mayOnlyAsk(record, facts)) return [];
  const isNewPage = facts.load !== undefined;
  const offer = await workspace
    .call(TOP_FRAME, 'offer', { isNewPage, fields: writes.main[0]?.formFields })
    .catch(ignore);
  const [way, another] = offer?.buttons.filter(({ name }) => goesOn(toWords(name), harm, offer)) ?? [];
  if (!offer || !way || !isAboutStep(offer, harm, facts.move, writes.main)) return [];
  writes.clear();
  // What is published or sent may depend on what no card has shown. The number of the ticked rows is no news.
  const hasNews =
    harm !== 'delete' && (offer.hasNews || offer.counts?.some((count) => count !== facts.move?.ticked?.count));
  // A delete's own page is known by the records that it names.
  const asksOnlyThat =
    offer.isQuestion && !offer.isFollowUp && !another && !hasNews && !(isNewPage && harm === 'delete');
  return [{ kind: 'question', ...(asksOnlyThat && { answer: way.ref }) }];
}

/** A dialog that has opened needs no question, if its button names the harm again. */
function goesOn(name: string, harm: AskedAbout, { isQuestion, form }: Offer): boolean {
  if (DECLINES.test(name)) return false;
  if (!isQuestion) return !form && says[harm].within(name);
  if (says.affirm.leads(name)) return true;
  // On a page of its own, "Send a new link" shows that the first was sent.
  const verb = says.filler.strippedFrom(name);
  return form && harm !== 'delete' ? says[harm].equals(verb) || says.submit.equals(verb) : says[harm].within(name);
}

/** As against a question that comes once the step is done. */
function isAboutStep(offer: Offer, harm: AskedAbout, move: Move | undefined, writes: TrackedWrite[]): boolean {
  const { form, isQuestion, isFollowUp, asked = '' } = offer;
  // A server may answer a form with the same values, to be confirmed.
  if (form && harm !== 'delete' && writes.some(({ method }) => method !== 'GET'))
    return !isFollowUp && sendsAgain(form, move?.form);
  if (!form && writes.length > 0 && (!isQuestion || isFollowUp)) return false;
  if (harm !== 'submit') return true;
  // A page that saves in the browser may well ask something else afterwards, and so must repeat the verb.
  const [verb = ''] = toWords(move?.target.name ?? '').split(' ');
  // Chinese and Japanese set no spaces between words.
  return !isFollowUp && verb !== '' && (/^[a-z]/.test(verb) ? asked.split(' ') : asked).includes(verb);
}

/** A redirect follows a change that was made, unless it leads to the address of that very harm. */
function mayOnlyAsk({ writes }: ActionRecord, { harm, destination = writes.main[0]?.url, load }: ActionFacts): boolean {
  // A page may fetch its question, or report the click to the server that draws it.
  const [write, another] = writes.main;
  const mayFetchIt =
    write?.method === 'GET' ? QUESTION_ADDRESS.test(toWords(destination ?? '')) : write?.page?.delivery === 'sent';
  if (!load) return !write || (harm === 'delete' && !another && mayFetchIt);
  // The answer to a question may be refused, and the question shown again.
  if (writes.outcomes.some(({ outcome }) => outcome !== 'accepted')) return false;
  const isThere = endpointOf(load.url) === endpointOf(destination ?? '') && !writes.main[0]?.network?.location;
  // A form may be handed back to be confirmed.
  const onlyOpened = writes.main.every(({ method, formFields }) => method === 'GET' || formFields);
  return (
    onlyOpened &&
    (load.status ?? 200) === 200 &&
    (isThere || harmOfUrl(load.url) === harm || (harm === 'delete' && isDeletePage(load.url)))
  );
}
