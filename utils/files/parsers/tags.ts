/** The attributes of each element of that name, without their prefixes. Node has no `DOMParser`. */
export function tagsIn(xml: string, name: string): Record<string, string | undefined>[] {
  const tags = xml.matchAll(new RegExp(`<(?:\\w+:)?${name}((?:\\s+[\\w:]+="[^"]*")*)\\s*/?>`, 'g'));
  return Array.from(tags, ([, attributes = '']) =>
    Object.fromEntries(
      Array.from(attributes.matchAll(/(\w+)="([^"]*)"/g), ([, key, value = '']) => [
        key,
        value.replaceAll('&quot;', '"'),
      ]),
    ),
  );
}
