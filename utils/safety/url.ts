// Runs in pages too, so it uses no library.
import type { Harm } from '../protocol/cards';
import { phraseSource, toWords } from './words';

const command = (verbs: string): RegExp => new RegExp(`^(?:(?:do|bulk|batch|confirm|mass) )?${phraseSource(verbs)}`);
const DELETING =
  'delete,deleteall,del,remove,destroy,erase,purge,trash,wipe,drop,truncate,expunge,eliminar,borrar,excluir,apagar,supprimer,loeschen,löschen';

const COMMANDS: [Harm, RegExp][] = [
  ['account', command('logout,log out,logoff,signout,sign out,deactivate,revoke,close account,ban')],
  ['delete', command(`${DELETING},unsubscribe,cancel order,cancel subscription,empty trash`)],
  ['pay', command('pay now,buy now,place order,one click buy,refund')],
  ['publish', command('publish,unpublish,approve,rollback')],
];
const NOUN_THEN_VERB = new RegExp(`^\\S+ ${phraseSource('delete,del,remove,destroy')}$`);

/** Parameters whose value names what the server should do; any other value may be a search for "delete". */
const COMMAND_PARAMETER = /^_?(action\d?|act|do|op|operation|cmd|command|task|mode|method|func|function|fn|a)$/i;
/** Sections of a site where a path names a topic. */
const TOPIC_SECTION =
  /^(wiki|docs?|documentation|help|support|faq|kb|blog|articles?|news|guides?|manual|reference|questions|tags?|topics?|search|dictionary|define|learn|tutorials?|how-?to)$/i;

/** What merely fetching this address would do, on a site that acts on GET. */
export function harmOfUrl(address: string): Harm | undefined {
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  const words = [...commandsInQuery(url), ...commandsInPath(url)].map(toWords);
  if (words.some((text) => NOUN_THEN_VERB.test(text))) return 'delete';
  return COMMANDS.find(([, pattern]) => words.some((text) => pattern.test(text)))?.[0];
}

/** The address of something to read about, such as a help article. */
export function isTopicUrl(address: string): boolean {
  return URL.canParse(address) && new URL(address).pathname.split('/').some((part) => TOPIC_SECTION.test(part));
}

function commandsInQuery({ searchParams }: URL): string[] {
  return [...searchParams].flatMap(([name, value]) => {
    if (COMMAND_PARAMETER.test(name)) return [value];
    return /^(0|false|no)$/i.test(value) ? [] : [name];
  });
}

function commandsInPath({ pathname, hash, search }: URL): string[] {
  const route = hash.startsWith('#/') ? hash.slice(1) : '';
  const segments = decode(pathname + route)
    .split(/[/;?]/)
    .filter(Boolean);
  return segments
    .map((segment) => segment.replace(/\.(php|aspx?|jsp|cgi|do|action|json)$/i, ''))
    .filter((segment, index) => {
      // A longer segment is a title, as in /delete-files-on-a-mac.
      if (toWords(segment).split(' ').length > 2 || /\.html?$/i.test(segment)) return false;
      const namesRecord = /\d/.test(`${segments[index - 1] ?? ''}${segments[index + 1] ?? ''}${search}`);
      if (segments.slice(0, index).some((parent) => TOPIC_SECTION.test(parent)) && !namesRecord) return false;
      // A bare /trash is a folder to look into.
      return namesRecord || !/^(trash|drop|refund)(?![a-z])/i.test(segment);
    });
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
