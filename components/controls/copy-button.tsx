import { Check, Copy } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n';
import { IconButton } from './button';
import type { Action } from './use-action';

const COPIED_MS = 2000;

/** `action` is left to show a failure. */
export function CopyButton({ label, text, action }: { label: string; text(): string; action: Action }) {
  const [isCopied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text());
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }

  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={isCopied ? t('copied') : label}
      onClick={() => action.run(copy)}
    />
  );
}
