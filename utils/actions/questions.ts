import { endpointOf } from '../lib/addresses';
import { ignore } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { Detail } from '../protocol/details';
import type { Move } from '../protocol/intent';
import type { Offer } from '../protocol/page-probe';
import { sendsAgain } from '../safety/repeats';
import { harmOfUrl } from '../safety/requests/url';
import { says } from '../safety/vocabulary';
import { toWords } from '../safety/vocabulary/words';
import type { ActionRecord } from '../tabs/action-record';
import type { Load } from '../tabs/navigation';
import { TOP_FRAME } from '../tabs/page-calls';
import type { Workspace } from '../tabs/workspace';

const ASKED_ABOUT = ['delete', 'pay', 'send', 'publish', 'account', 'submit'] as const;

type AskedAbout = (typeof ASKED_ABOUT)[number];

/** Beside "Please confirm your address", this shows that the form was taken. */
const ONCE_MORE = /\b(again|re ?send)\b/;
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
  const mayBeHandedBack = isNewPage && harm !== 'delete' && writes.main.some(({ method }) => method !== 'GET');
  if (harm === 'submit' && isNewPage && !mayBeHandedBack) return [];
  const offer = await workspace
    .call(TOP_FRAME, 'offer', { isNewPage, fields: writes.main[0]?.formFields })
    .catch(ignore);
  if (mayBeHandedBack) return offer && facts.move ? reviewOf(offer, facts.move, harm, record) : [];
  // A dialog that has opened needs no question, if its button names the harm again.
  const goesOn = (name: string) =>
    offer?.isQuestion ? says.affirm.leads(name) || says[harm].within(name) : !isNewPage && says[harm].within(name);
  const [way, another] = offer?.buttons.filter(({ name }) => goesOn(toWords(name))) ?? [];
  if (!offer || !way) return [];
  if (!isNewPage && writes.main.length > 0 && (!offer.isQuestion || offer.isFollowUp)) return [];
  // A page that saves in the browser may well ask something else afterwards.
  if (harm === 'submit' && (!offer.repeatsVerb || offer.isFollowUp)) return [];
  writes.clear();
  // What is published or sent may depend on what no card has shown.
  const isOpenEnded = another !== undefined || (harm !== 'delete' && offer.hasNews);
  const asksOnlyThat = !isNewPage && offer.isQuestion && !offer.isFollowUp && !isOpenEnded;
  return [{ kind: 'question', ...(asksOnlyThat && { answer: way.ref }) }];
}

/** A server may answer a form with the same values, to be confirmed. Only then does it act on them. */
function reviewOf(offer: Offer, { form, ticked }: Move, harm: AskedAbout, { writes }: ActionRecord): Detail[] {
  const goesOn = (name: string) =>
    !ONCE_MORE.test(name) && (says.affirm.leads(name) || says[harm].within(name) || says.submit.leads(name));
  const [way, another] = offer.buttons.filter(({ name }) => goesOn(toWords(name)));
  if (!way || !offer.isQuestion || offer.isFollowUp || !sendsAgain(offer.form, form)) return [];
  writes.clear();
  // The number of the ticked rows is no news.
  const asksOnlyThat = !another && (!offer.hasNews || ticked !== undefined);
  return [{ kind: 'question', ...(asksOnlyThat && { answer: way.ref }) }];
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
  return onlyOpened && (load.status ?? 200) === 200 && (isThere || harmOfUrl(load.url) === harm);
}
