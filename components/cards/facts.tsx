// What an approval would let happen, as the page states it. Values and addresses are never cut short.
import type { ComponentChildren } from 'preact';
import { changesOf } from '../../utils/journal/changes';
import { whereaboutsOf } from '../../utils/journal/whereabouts';
import { inOrder } from '../../utils/lib/text';
import type { Field, FormFacts, Intent, Move } from '../../utils/protocol/intent';
import { Disclosure } from '../controls/disclosure';
import { type MessageKey, t } from '../i18n';
import { describeMove, surroundingsOf } from '../timeline/wording';
import { ChangeLine } from './change-line';

/** A long address then wraps after a slash, and not in the middle of a word. */
const breakable = (text: string) => text.split(/(?<=\/)(?!\/)/).flatMap((part) => [part, <wbr />]);

export function Fact({ label, children }: { label: MessageKey; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <>
      <dt>{t(label)}</dt>
      <dd class="verbatim">{typeof children === 'string' ? breakable(inOrder(children)) : children}</dd>
    </>
  );
}

function FieldLines({ fields }: { fields: Field[] }) {
  return fields.map(({ name, label, value }) => (
    <p>
      <bdi class="field-name">{inOrder(label || name)}</bdi> {inOrder(value) || <i>{t('factEmpty')}</i>}
    </p>
  ));
}

function Fields({ label, fields }: { label: MessageKey; fields: Field[] }) {
  const visible = fields.filter(({ hidden, name, value }) => !hidden && (name || value));
  return <Fact label={label}>{visible.length > 0 && <FieldLines fields={visible} />}</Fact>;
}

function formOf(moves: Move[]): FormFacts | undefined {
  return moves.findLast((move) => move.form)?.form;
}

/** What a form sends without showing it: mostly tokens and ids, which would bury the values that matter. */
export function HiddenFields({ intent }: { intent: Intent }) {
  const fields = intent.kind === 'act' ? formOf(intent.moves)?.fields.filter(({ hidden }) => hidden) : undefined;
  if (!fields?.length) return null;
  return (
    <div class="hidden-fields verbatim">
      <Disclosure summary={t('factHidden', fields.length)}>
        <FieldLines fields={fields} />
      </Disclosure>
    </div>
  );
}

/** The records that the moves act on, and what they change in them. */
function Subjects({ moves }: { moves: Move[] }) {
  const last = moves.at(-1);
  const { ticked, icon, looksLike, openedFrom, source, question, target, moreChanges } = last ?? {};
  const changes = changesOf(moves);
  const more = ticked && ticked.count > ticked.names.length ? [t('factMore', ticked.count - ticked.names.length)] : [];
  return (
    <>
      <Fact label="factIcon">{icon ?? looksLike}</Fact>
      <Fact label="factPage">{last && whereaboutsOf(last).join('\n')}</Fact>
      <Fact label="factQuestion">{question && !target?.surroundings.includes(question) && question}</Fact>
      <Fact label="factOpenedFrom">{openedFrom}</Fact>
      <Fact label="factDraggedRow">{source?.inRow && source.surroundings}</Fact>
      <Fact label="factTicked">{ticked && [...ticked.names, ...more].map((name) => <p>{inOrder(name)}</p>)}</Fact>
      <Fact label="factChanges">
        {changes.length > 0 && [
          ...changes.map((change) => <ChangeLine {...change} />),
          moreChanges && <p>{t('factMore', moreChanges)}</p>,
        ]}
      </Fact>
    </>
  );
}

/** What made the page send a held request. */
export function CauseFacts({ moves }: { moves: Move[] }) {
  const last = moves.at(-1);
  if (!last) return null;
  return (
    <>
      <Fact label="factAfter">
        <strong>{moves.map(describeMove).join('\n')}</strong>
      </Fact>
      <Fact label="factBeside">{last.target.dialog ?? surroundingsOf(last.target)}</Fact>
      <Subjects moves={moves} />
    </>
  );
}

function MoveFacts({ moves }: { moves: Move[] }) {
  const last = moves.at(-1);
  if (!last) return null;
  const form = formOf(moves);
  const entries = moves.filter(({ gesture, value }) => value !== undefined && gesture !== 'key');
  const entered = entries.map(({ target, value = '' }) => ({ name: target.name, value }));
  // Any move of several may be the harmful one, so each appears as an action or as a value.
  const actions = moves.filter((move) => move === last || !entries.includes(move));
  const prices = new Set(moves.flatMap((move) => move.prices));
  const { name, surroundings, dialog } = last.target;
  return (
    <>
      <Fact label="factAction">
        <strong>{actions.map(describeMove).join('\n')}</strong>
      </Fact>
      <Subjects moves={moves} />
      <Fact label="factPrices">{[...prices].filter(Boolean).join(', ')}</Fact>
      <Fact label="factDialog">{dialog}</Fact>
      <Fact label="factBeside">{surroundings !== dialog && surroundingsOf(last.target)}</Fact>
      <Fields label="factEnters" fields={entered} />
      <Fact label="factButton">{form?.submitter !== name && form?.submitter}</Fact>
      <Fields label="factSends" fields={form?.fields ?? []} />
      <Fact label="factDestination">{!form?.isUnaddressed && (form?.action ?? last.href)}</Fact>
    </>
  );
}

export function IntentFacts({ intent }: { intent: Intent }) {
  switch (intent.kind) {
    case 'read':
      return <Fact label="factRead">{intent.url}</Fact>;
    case 'navigate':
      return (
        <>
          <Fact label="factOpen">{intent.url}</Fact>
          <Fact label="factOpenedFrom">{intent.link?.target.surroundings}</Fact>
        </>
      );
    case 'act':
      return <MoveFacts moves={intent.moves} />;
    case 'request':
      return (
        <>
          {[intent.request, ...(intent.others ?? [])].map(({ method, url, fields }) => (
            <>
              <Fact label="factDestination">{`${method} ${url}`}</Fact>
              <Fields label="factSends" fields={fields} />
            </>
          ))}
          <Fact label="factNote">{!intent.request.releasable && t('factBlocked')}</Fact>
        </>
      );
    case 'dialog':
      return (
        <>
          <Fact label="factAction">{t(intent.dialog === 'beforeunload' ? 'stepLeave' : 'factSayYes')}</Fact>
          <Fact label="factDialog">{intent.text}</Fact>
          <Fact label="factEnters">{intent.value}</Fact>
        </>
      );
    case 'memory':
      return (
        <>
          <Fact label="factMemory">{intent.text}</Fact>
          <Fact label="factFor">{intent.site ?? t('everySite')}</Fact>
        </>
      );
  }
}
