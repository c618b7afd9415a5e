import { HOVER } from '../../dom/hover-rules';
import { ancestorsOf } from '../../dom/tree';

export const HOVER_MARK = 'data-errand-hover';

/** Synthetic events never set `:hover`, so the page's rules are widened to a mark that follows our pointer. */
export class HoverStyles {
  private readonly selectors = new Map<CSSStyleRule, string>();
  private marked: Element[] = [];

  /** Widens the rules that can reach this element. Sheets from other origins are closed to us. */
  widenFor(element: Element): void {
    const roots = new Set([...ancestorsOf(element)].map((box) => box.getRootNode() as Document | ShadowRoot));
    for (const root of roots) {
      for (const sheet of root.styleSheets) this.widen(() => sheet.cssRules);
      this.widen(() => Array.from(root.adoptedStyleSheets).flatMap((sheet) => [...sheet.cssRules]));
    }
  }

  mark(path: Element[]): void {
    if (this.selectors.size === 0) return;
    for (const element of this.marked) if (!path.includes(element)) element.removeAttribute(HOVER_MARK);
    for (const element of path) element.toggleAttribute(HOVER_MARK, true);
    this.marked = path;
  }

  restore(): void {
    this.mark([]);
    for (const [rule, selector] of this.selectors) rule.selectorText = selector;
    this.selectors.clear();
  }

  private widen(rulesOf: () => Iterable<CSSRule>): void {
    try {
      for (const rule of rulesOf()) {
        if (rule instanceof CSSImportRule) this.widen(() => rule.styleSheet?.cssRules ?? []);
        else if ('cssRules' in rule) this.widen(() => (rule as CSSGroupingRule).cssRules);
        if (!(rule instanceof CSSStyleRule) || this.selectors.has(rule)) continue;
        const widened = rule.selectorText.replace(HOVER, `:is(:hover, [${HOVER_MARK}])`);
        if (widened === rule.selectorText) continue;
        this.selectors.set(rule, rule.selectorText);
        rule.selectorText = widened;
      }
    } catch {
      // A sheet that may not be read keeps its rules.
    }
  }
}
