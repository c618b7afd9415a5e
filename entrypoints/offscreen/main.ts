import { servePdfs } from '../../utils/files/offscreen';
import { readPdfPages } from '../../utils/page/reading/pdf';

servePdfs(readPdfPages);
