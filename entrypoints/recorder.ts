import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startRecorderScript } from '../utils/page/recording/start';

export default defineUnlistedScript({ globalName: false, main: startRecorderScript });
