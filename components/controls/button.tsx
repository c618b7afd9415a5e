import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps } from 'preact';
import './button.css';

type NativeProps = Omit<ComponentProps<'button'>, 'class' | 'icon'>;
type Look = 'plain' | 'primary' | 'danger' | 'quiet';

export function Button({
  look = 'plain',
  icon: Icon,
  children,
  ...rest
}: NativeProps & { look?: Look; icon?: LucideIcon }) {
  return (
    <button type="button" class={`button ${look}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  look = 'quiet',
  icon: Icon,
  label,
  ...rest
}: NativeProps & { look?: Look; icon: LucideIcon; label: string }) {
  return (
    <button type="button" class={`button icon-only ${look}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}
