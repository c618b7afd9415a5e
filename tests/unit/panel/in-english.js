// Stands in for the browser where only its messages are needed.
import english from '../../../public/_locales/en/messages.json';

export function browserWith(messages) {
  const getMessage = (key, values) => messages[key].message.replace(/\$(\d)/g, (_, place) => values[place - 1]);
  return { i18n: { getMessage }, runtime: { getURL: (path) => path } };
}

export default browserWith(english);
