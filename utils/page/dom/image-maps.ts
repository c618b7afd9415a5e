// The areas of an image map have no boxes of their own.

export function imageOfArea(area: Element): HTMLImageElement | undefined {
  const name = area.closest('map')?.getAttribute('name');
  const images = (area.getRootNode() as ParentNode).querySelectorAll<HTMLImageElement>('img[usemap]');
  return [...images].find(({ useMap }) => useMap === `#${name}`);
}

/** The smallest box around its shape. */
export function boxOfArea(area: HTMLAreaElement): DOMRect {
  const image = imageOfArea(area)?.getBoundingClientRect() ?? new DOMRect();
  const numbers = area.coords.match(/-?[\d.]+/g)?.map(Number);
  if (!numbers) return image;
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs = [], ys = []] = [0, 1].map((axis) => corners.filter((_, index) => index % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.left + left, image.top + top, Math.max(...xs) - left, Math.max(...ys) - top);
}
