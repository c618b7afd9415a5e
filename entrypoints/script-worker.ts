import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Interpreter } from '../utils/sandbox/interpreter';

export default defineUnlistedScript(() => {
  const interpreter = new Interpreter();
  self.onmessage = async ({ data }) => self.postMessage(await interpreter.step(data));
});
