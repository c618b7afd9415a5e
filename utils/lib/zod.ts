import { z } from 'zod';

// Zod's compiler probes `eval`, which an extension's CSP reports as a violation. Import `z` from here.
z.config({ jitless: true });

export { z };
