import type { ComponentChildren, ComponentProps } from 'preact';
import { useId } from 'preact/hooks';
import './fields.css';

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

interface TextProps extends Labelled {
  /** Gets the whole text after each edit. */
  onText?(text: string): void;
}

interface FieldProps extends Labelled {
  control(links: { id: string; 'aria-describedby': string | undefined }): ComponentChildren;
  class?: string;
}

function Field({ label, hint, control, class: layout = 'field' }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div class={layout}>
      <label for={id}>{label}</label>
      {control({ id, 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

const reporting = (onText: TextProps['onText']) =>
  onText && { onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onText(currentTarget.value) };

export function TextField({ label, hint, onText, ...rest }: TextProps & ComponentProps<'input'>) {
  return <Field label={label} hint={hint} control={(links) => <input {...links} {...reporting(onText)} {...rest} />} />;
}

export function TextArea({ label, hint, onText, ...rest }: TextProps & ComponentProps<'textarea'>) {
  return (
    <Field label={label} hint={hint} control={(links) => <textarea {...links} {...reporting(onText)} {...rest} />} />
  );
}

export function Select({ label, hint, ...rest }: Labelled & ComponentProps<'select'>) {
  return <Field label={label} hint={hint} control={(links) => <select {...links} {...rest} />} />;
}

/** A checkbox or a radio button, with its label beside it. */
export function Choice({ label, hint, ...rest }: Labelled & ComponentProps<'input'> & { type: 'checkbox' | 'radio' }) {
  return <Field class="choice" label={label} hint={hint} control={(links) => <input {...links} {...rest} />} />;
}
