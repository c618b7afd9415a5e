import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../i18n';
import { Button } from './button';
import './confirm.css';

interface Props {
  /** What will happen. */
  children: ComponentChildren;
  /** Shown between the question and the buttons. */
  details?: ComponentChildren;
  label: string;
  look?: 'danger' | 'primary';
  onConfirm(): unknown;
  onClose(): void;
}

/** Asks before something that cannot be undone. It borrows the focus, and puts it on no button. */
export function Confirm({ children, details, label, look = 'danger', onConfirm, onClose }: Props) {
  const box = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    box.current?.focus();
    return () => void (opener instanceof HTMLElement && opener.focus());
  }, []);

  function confirm(): void {
    onClose();
    onConfirm();
  }

  return (
    <fieldset ref={box} class="confirm" tabIndex={-1}>
      <legend>{children}</legend>
      {details}
      <div class="row">
        <Button onClick={onClose}>{t('cancel')}</Button>
        <Button look={look} onClick={confirm}>
          {label}
        </Button>
      </div>
    </fieldset>
  );
}

/** After `ask`, `view` puts the question. Only a yes to that calls `onDelete`. */
export function useDeletion(question: ComponentChildren, onDelete: () => unknown) {
  const [isAsking, setAsking] = useState(false);
  const view = isAsking && (
    <Confirm label={t('deleteForGood')} onConfirm={onDelete} onClose={() => setAsking(false)}>
      {question}
    </Confirm>
  );
  return { ask: () => setAsking(true), view };
}
