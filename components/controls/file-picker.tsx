import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  accept?: string;
  multiple?: boolean;
  onPick(files: File[]): void;
  /** Draws the button that opens the browser's file dialog. */
  children(open: () => void): ComponentChildren;
}

export function FilePicker({ onPick, children, ...rest }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  function pick(input: HTMLInputElement): void {
    onPick([...(input.files ?? [])]);
    // So that the same file can be picked again.
    input.value = '';
  }

  return (
    <>
      {children(() => picker.current?.click())}
      <input ref={picker} type="file" hidden onChange={(event) => pick(event.currentTarget)} {...rest} />
    </>
  );
}
