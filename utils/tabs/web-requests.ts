import type { WebRequest } from 'webextension-polyfill';

/** Firefox tells a `webRequest` listener at once only if it could block the request. Others hear in late batches. */
export const PROMPTLY = import.meta.env.FIREFOX ? (['blocking'] as const) : [];

export type WebResponse = WebRequest.OnHeadersReceivedDetailsType;

/** Give `name` in lower case. */
export const headerOf = ({ responseHeaders }: WebResponse, name: string): string | undefined =>
  responseHeaders?.find((header) => header.name.toLowerCase() === name)?.value;
