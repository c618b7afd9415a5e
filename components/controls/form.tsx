import type { ComponentProps } from 'preact';

type Props = Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit(fields: FormData): unknown };

/** Gives its fields to `onSubmit`, in place of loading another page. */
export function Form({ onSubmit, ...rest }: Props) {
  function submit(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    onSubmit(new FormData(event.currentTarget));
  }

  return <form onSubmit={submit} {...rest} />;
}
