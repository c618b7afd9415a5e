import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startPageScript } from '../utils/page/start';

export default defineUnlistedScript({ globalName: false, main: startPageScript });
