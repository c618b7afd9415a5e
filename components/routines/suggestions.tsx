import { Repeat } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Routine } from '../../utils/protocol/routines';
import { routineNamedBy, savedRoutines } from '../client/routines';
import type { Draft } from '../composer/draft';
import { focusTaskBox, isEnter } from '../composer/focus';
import { t } from '../i18n';
import './routines.css';

const MAX_SUGGESTIONS = 6;
const MAX_OFFERS = 3;
const LIST_ID = 'suggestions';

function take(draft: Draft, { name }: Routine): void {
  draft.text.value = `/${name} `;
  focusTaskBox();
}

function matching(text: string): Routine[] {
  const typed = /^\/(\S*)$/.exec(text)?.[1]?.toLowerCase();
  if (typed === undefined) return [];
  const routines = savedRoutines.value.map(({ routine }) => routine);
  const matches = routines.filter(({ name }) => name.toLowerCase().includes(typed));
  return matches.toSorted((a, b) => a.name.length - b.name.length).slice(0, MAX_SUGGESTIONS);
}

/** Completes `/name` in the task box, which takes `boxProps` and lets `takesKey` see each key first. */
export function useSuggestions(draft: Draft) {
  const text = draft.text.value;
  const [moved, setMoved] = useState({ text, index: 0 });
  const matches = matching(text);
  const index = moved.text === text ? moved.index : 0;
  const chosen = matches[index];
  const named = routineNamedBy(text);

  function takesKey(event: KeyboardEvent): boolean {
    if (!chosen || event.isComposing) return false;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const completes = (event.key === 'Tab' && !event.shiftKey) || (isEnter(event) && chosen !== named);
    if (direction) setMoved({ text, index: (index + direction + matches.length) % matches.length });
    else if (completes) take(draft, chosen);
    else return false;
    event.preventDefault();
    return true;
  }

  const list = (
    <div id={LIST_ID} class="suggestions" role="listbox" aria-label={t('sectionRoutines')}>
      {matches.map((routine, place) => (
        <button
          key={routine.name}
          id={`${LIST_ID}-${place}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={routine === chosen}
          onClick={() => take(draft, routine)}
        >
          <span class="clipped">/{routine.name}</span>
          <span class="clipped hint">{routine.description}</span>
        </button>
      ))}
    </div>
  );
  return {
    view: chosen ? list : named && <InputHint routine={named} />,
    boxProps: chosen && { 'aria-controls': LIST_ID, 'aria-activedescendant': `${LIST_ID}-${index}` },
    takesKey,
  };
}

function InputHint({ routine: { inputs } }: { routine: Routine }) {
  const pairs = inputs.map(
    (input) => `${input.name}=${input.default === undefined ? '…' : JSON.stringify(input.default)}`,
  );
  return (
    <p class="hint input-hint" role="status">
      {inputs.length > 0 ? t('routineInputsHint', pairs.join(' ')) : t('routineReady')}
    </p>
  );
}

/** A few saved routines, for an empty task box in an empty panel. */
export function RoutineOffers({ draft }: { draft: Draft }) {
  const offers = savedRoutines.value.slice(-MAX_OFFERS);
  if (offers.length === 0 || draft.text.value) return null;
  return (
    <div class="row">
      <span class="hint">{t('routineOffer')}</span>
      {offers.map(({ routine }) => (
        <button
          key={routine.name}
          type="button"
          class="chip"
          title={routine.description}
          onClick={() => take(draft, routine)}
        >
          <Repeat />
          <span class="clipped">/{routine.name}</span>
        </button>
      ))}
    </div>
  );
}
