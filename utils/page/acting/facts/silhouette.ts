import type { Point } from '../../../protocol/page-acting';
import { silhouetteOf } from '../../../safety/controls/silhouettes';
import { isPaintedShape } from '../../dom/icon-shapes';

const SAMPLES = 300;
const MOST_SHAPES = 8;
const MOST_MARKUP = 4000;

/** A click asks at each of its events. */
let latest: { markup: string; name: string } | undefined;

/** What an icon that the markup does not name looks like, such as "trash". Empty if it is not known. */
export function silhouetteNameOf(control: Element): string {
  const picture = control instanceof SVGSVGElement ? control : Element.prototype.querySelector.call(control, 'svg');
  const markup = picture?.innerHTML;
  if (!picture || !markup || markup.length > MOST_MARKUP) return '';
  if (latest?.markup !== markup) latest = { markup, name: silhouetteOf(outlineOf(picture)) ?? '' };
  return latest.name;
}

function outlineOf(picture: Element): Point[] {
  const painted = [...picture.querySelectorAll('*')].filter(isPaintedShape);
  const shapes = painted.filter((shape) => !shape.closest('defs, clipPath, mask'));
  if (shapes.length > MOST_SHAPES) return [];
  const step = shapes.reduce((sum, shape) => sum + shape.getTotalLength(), 0) / SAMPLES;
  if (!(step > 0)) return [];
  return shapes.flatMap((shape) =>
    Array.from({ length: Math.ceil(shape.getTotalLength() / step) }, (_, index) =>
      shape.getPointAtLength(index * step),
    ),
  );
}
