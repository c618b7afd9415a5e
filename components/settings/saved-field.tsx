import type { ComponentProps } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Failure } from '../../utils/lib/failure';
import { TextArea, TextField } from '../controls/fields';
import { t } from '../i18n';
import { useSave } from './section';

interface Props {
  label: string;
  hint?: string;
  saved: string;
  onSave(text: string): Promise<unknown>;
}

/** Saves when the user leaves the field, and keeps what they typed if it is refused. */
function useSavedText(label: string, saved: string, onSave: Props['onSave']) {
  const [text, setText] = useState(saved);
  const save = useSave();
  useLayoutEffect(() => setText(saved), [saved]);
  useLayoutEffect(() => {
    // Closing the page does not count as leaving the field.
    const saveUnsaved = () => text !== saved && onSave(text);
    window.addEventListener('pagehide', saveUnsaved);
    return () => window.removeEventListener('pagehide', saveUnsaved);
  });

  type FieldEvent = { currentTarget: HTMLInputElement | HTMLTextAreaElement };
  return {
    label,
    value: text,
    onText: setText,
    onChange: ({ currentTarget: { value, validationMessage } }: FieldEvent) =>
      save(async () => {
        if (validationMessage) throw new Failure(t('errorField', label, validationMessage));
        await onSave(value);
      }),
  };
}

export function SavedField({ label, saved, onSave, ...rest }: Props & ComponentProps<'input'>) {
  return <TextField {...rest} {...useSavedText(label, saved, onSave)} />;
}

export function SavedArea({ label, saved, onSave, ...rest }: Props & ComponentProps<'textarea'>) {
  return <TextArea {...rest} {...useSavedText(label, saved, onSave)} />;
}
