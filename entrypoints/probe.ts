import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installProbe } from '../utils/page/probe/main/install';

export default defineUnlistedScript({ globalName: false, main: installProbe });
