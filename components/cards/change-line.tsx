import { inOrder } from '../../utils/lib/text';
import type { Change } from '../../utils/protocol/intent';
import { t } from '../i18n';

function State({ state }: { state: Change['to'] }) {
  if (typeof state === 'boolean') return <>{t(state ? 'factOn' : 'factOff')}</>;
  return state ? <bdi>{inOrder(state)}</bdi> : <i>{t('factEmpty')}</i>;
}

export function ChangeLine({ label, from, to }: Change) {
  return (
    <p>
      <bdi class="field-name">{inOrder(label)}</bdi> <State state={from} /> →{' '}
      <strong>
        <State state={to} />
      </strong>
    </p>
  );
}
