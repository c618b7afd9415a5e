export const isWebUrl = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);

export const withoutFragment = (url: string): string => url.replace(/#.*/s, '');

export const endpointOf = (url: string): string => url.replace(/[?#].*/s, '');

/** With its port. Empty for what is no URL, or has no host. */
export const hostOf = (url: string): string => URL.parse(url)?.host ?? '';

/** An address without its scheme and credentials, which could pass for its host. */
export function shortUrl(url: string): string {
  if (!isWebUrl(url)) return url;
  const { host, pathname, search, hash } = new URL(url);
  return `${host}${pathname === '/' ? '' : pathname}${search}${hash}`;
}
