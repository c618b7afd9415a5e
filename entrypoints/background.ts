import { defineBackground } from 'wxt/utils/define-background';
import { startBackground } from '../utils/host/listen';

export default defineBackground(startBackground);
