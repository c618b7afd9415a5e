import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import './notice.css';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export type Tone = keyof typeof ICONS;

/** Shows nothing while it has no children, so it can be given an error that may be undefined. */
export function Notice({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  if (!children) return null;
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}
