import { serveOffscreen } from '../../utils/files/offscreen';
import { createScriptHandlers } from '../../utils/sandbox/workers';

serveOffscreen({
  readPdf: async ({ bytes }) => (await import('../../utils/page/reading/pdf')).readPdfPages(bytes),
  readOfficeFile: async ({ bytes }) => (await import('../../utils/files/parsers/office')).readOfficeFile(bytes),
  writeWorkbook: async ({ rows }) => (await import('../../utils/files/parsers/workbook')).writeWorkbook(rows),
  ...createScriptHandlers(),
});
