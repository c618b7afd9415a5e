import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serve } from '../utils/page/serve';

export default defineUnlistedScript(() => {
  serve({}, { prefix: '', next: 1 });
});
