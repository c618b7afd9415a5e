// Style rules, for what a computed style cannot tell, or only at the price of asking every element.

/**
 * Makes a function that gives, for each sheet of a root, the digest of the rules whose selector has `mark`.
 * Reading a sheet takes long, so it is read again only when it has grown.
 */
export function sheetReader<Digest>(
  mark: string,
  digestOf: (rules: CSSStyleRule[]) => Digest,
): (root: Document | ShadowRoot) => Digest[] {
  const known = new WeakMap<CSSStyleSheet, { count: number; digest: Digest }>();
  function read(sheet: CSSStyleSheet): Digest[] {
    try {
      const count = sheet.cssRules.length;
      const before = known.get(sheet);
      const digest = before?.count === count ? before.digest : digestOf(rulesWith(mark, sheet.cssRules));
      known.set(sheet, { count, digest });
      return [digest];
    } catch {
      // A sheet from another origin may not be read.
      return [];
    }
  }
  return (root) => [...root.styleSheets].flatMap(read);
}

function rulesWith(mark: string, rules: CSSRuleList): CSSStyleRule[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return rule.selectorText.includes(mark) ? rule : [];
    return rule instanceof CSSGroupingRule ? rulesWith(mark, rule.cssRules) : [];
  });
}
