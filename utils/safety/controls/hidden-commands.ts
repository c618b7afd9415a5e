// A control vouches for an unclear request only while nothing in the request says otherwise.
import type { Field } from '../../protocol/intent';
import { harmOfCommand } from '../messages/harm';
import { keyOf } from '../requests/envelope';
import { isOff } from '../requests/signs';
import { PLAIN_WRITES, SHAPING_GROUP } from '../requests/words';
import { says } from '../vocabulary';
import { anyPhrase, toWords } from '../vocabulary/words';

const NAMING_KEY = /(name|event|argument|param|command|service|bulk|accion|aktion)$/;
/** `addPostOfficeInfo` posts nothing. */
const ASKS_FOR_MORE = /^(add|include|with) .* (info|details)$/;
const COMMAND = anyPhrase('overwrite,cell edit,row edit,close,unlock');

/** A switch that is on, or a name in code, which says to do something in any language: `abo_bestellen=1`, `event=cellEdit`. */
export function hidesCommand(fields: Field[]): boolean {
  return fields.some((field) => {
    const key = keyOf(field);
    if (isOff(field) || SHAPING_GROUP.test(toWords(field.name).split(' ')[0] ?? '')) return false;
    if (/^(true|1)$/.test(field.value))
      return !ASKS_FOR_MORE.test(key) && [says.delete, says.pay, says.publish].some((harm) => harm.within(key));
    const words = NAMING_KEY.test(key) && /^[^\s/]{1,80}$/.test(field.value) ? toWords(field.value) : '';
    return COMMAND.test(words) || PLAIN_WRITES.test(words) || harmOfCommand(words) !== undefined;
  });
}
