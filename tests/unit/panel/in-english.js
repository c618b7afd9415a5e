// Stands in for the browser where only its messages are needed.
import messages from '../../../public/_locales/en/messages.json';

const getMessage = (key, values) => messages[key].message.replace(/\$(\d)/g, (_, place) => values[place - 1]);

export default { i18n: { getMessage } };
