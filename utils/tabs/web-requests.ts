import type { WebRequest } from 'webextension-polyfill';

/** Firefox tells a `webRequest` listener at once only if it could block the request. Others hear in late batches. */
export const PROMPTLY = import.meta.env.FIREFOX ? (['blocking'] as const) : [];

export type WebResponse = WebRequest.OnHeadersReceivedDetailsType;

/** Give `name` in lower case. */
export const headerOf = ({ responseHeaders }: WebResponse, name: string): string | undefined =>
  responseHeaders?.find((header) => header.name.toLowerCase() === name)?.value;

const FILE_TYPE = /^(application\/(?!.*(json|\bxml\b|xhtml|pdf|script))|text\/(csv|tab-separated))/i;

/** Whether the browser will save it, and not show it. */
export const isSavedAsFile = (response: WebResponse): boolean =>
  response.statusCode === 200 &&
  (/^attachment/i.test(headerOf(response, 'content-disposition') ?? '') ||
    FILE_TYPE.test(headerOf(response, 'content-type') ?? ''));
