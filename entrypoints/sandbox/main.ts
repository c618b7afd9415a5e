import { relayToWorker } from '../../utils/sandbox/sandboxed-page';

relayToWorker();
