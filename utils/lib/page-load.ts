/** The browser's record of how this document was loaded. */
export const pageLoad = (): PerformanceNavigationTiming | undefined =>
  (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[])[0];
