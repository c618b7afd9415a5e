import { servePdfs } from '../../utils/files/offscreen';
import { readPdfPages } from '../../utils/files/pdf';

servePdfs(readPdfPages);
