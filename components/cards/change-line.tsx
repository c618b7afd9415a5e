import { labelOf } from '../../utils/journal/changes';
import { inOrder } from '../../utils/lib/text';
import type { Change } from '../../utils/protocol/intent';
import { t } from '../i18n';

function State({ state }: { state: Change['to'] }) {
  if (typeof state === 'boolean') return <>{t(state ? 'factOn' : 'factOff')}</>;
  return state ? <bdi>{inOrder(state)}</bdi> : <i>{t('factEmpty')}</i>;
}

export function ChangeLine(change: Change) {
  const { from, to } = change;
  return (
    <p>
      <bdi class="field-name">{inOrder(labelOf(change))}</bdi> <State state={from} /> →{' '}
      <strong>
        <State state={to} />
      </strong>
    </p>
  );
}
