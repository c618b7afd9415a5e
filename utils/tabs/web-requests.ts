/** Firefox tells a `webRequest` listener at once only if it could block the request. Others hear in late batches. */
export const PROMPTLY = import.meta.env.FIREFOX ? (['blocking'] as const) : [];
