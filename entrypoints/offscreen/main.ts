import { readPdfPages } from '../../utils/page/reading/pdf';
import { servePdfs } from '../../utils/tabs/reading/offscreen';

servePdfs(readPdfPages);
