import axe from 'axe-core';

/** Every rule of axe-core that the page breaks. */
export async function accessibilityFaultsOf(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // A button that fades in has no settled contrast yet.
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await window.axe.run();
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
  });
}
