import { defineBackground } from 'wxt/utils/define-background';
import { listen } from '../utils/host/listen';

export default defineBackground(listen);
