import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Refs } from '../utils/page/dom/refs';
import { createReadingHandlers } from '../utils/page/reading/handlers';
import { serve } from '../utils/page/serve';

export default defineUnlistedScript(() => {
  const supply = { prefix: '', next: 1 };
  serve(createReadingHandlers(new Refs(supply)), supply);
});
