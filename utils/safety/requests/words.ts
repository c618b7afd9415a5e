// The vocabulary of web APIs, which is English whatever the language of the page.
import { anyPhrase, phraseSource } from '../vocabulary/words';

const whole = (list: string): RegExp => new RegExp(`^${phraseSource(list)}$`);

export const WRITES = anyPhrase(
  'create,add,insert,new,update,upsert,edit,modify,change,set,put,patch,save,saved,store,write,replace,rename,move,copy,merge,' +
    'delete,del,remove,destroy,erase,purge,wipe,drop,clear,reset,restore,revert,archive,cancel,close,reindex,rebuild,' +
    'send,submit,publish,unpublish,share,invite,upload,import,reply,' +
    'pay,buy,purchase,checkout,charge,refund,transfer,withdraw,book,reserve,redeem,claim,' +
    'approve,reject,confirm,accept,grant,revoke,enable,disable,activate,deactivate,ban,block,mark,toggle,assign,' +
    'subscribe,unsubscribe,follow,unfollow,vote,register,signup,logout',
);

const READ_VERBS =
  'get,list,search,qsearch,opensearch,find,fetch,query,load,read,lookup,browse,describe,retrieve,view,show,count,' +
  'filter,suggest*,autocomplete,typeahead,preview,parse,render,validate,refresh,diff';

/** The name of a procedure that reads: `listUsers`, `user.get`, `SearchProductsQuery`. */
export const READING_COMMAND = new RegExp(`^${phraseSource(READ_VERBS)}|${phraseSource(READ_VERBS)}$`);

/** A last path segment that reads. A bare "list" or "read" does not: it may make a list, or mark a message. */
export const READING_PATH = new RegExp(
  `${phraseSource('search,msearch,query,queries,find,lookup,suggest*,autocomplete,typeahead,preview,validate,calculate,filter,get')}$|` +
    `^${phraseSource('export,download,buscar,busca,busqueda,pesquisa,pesquisar,recherche,rechercher,suche,suchen,poisk')}$|` +
    `^${phraseSource('search,get,list,find,fetch,load,query,describe,validate,calculate,batch get')} `,
);

export const DRUPAL_LISTING = '/views/ajax';

/** A field that asks for results. */
export const READING_FIELD = whole(
  'q,s,query,search,search query,search term,search text,search value,keyword*,term,offset,limit,cursor,page,page size,per page,draw,' +
    'kw,wd,key word*,searchword,search key,search word,search string,min price,max price,price min,price max,sort by,orderby',
);

/** A field that shapes results, or only proves where the request comes from. */
export const NEUTRAL_FIELD = anyPhrase(
  'sort*,order,order by,dir,direction,filter*,facet*,column*,field*,start,length,size,from,min,max,category,type,scope,' +
    'lang*,locale,format,csrf*,xsrf,csrfmiddlewaretoken,token,nonce,sectok,utf8,go',
);

/** A last path segment that is analytics or upkeep, whatever it carries. */
export const CHATTER_PATH = whole(
  'analytics,telemetry,beacon,metrics,rum,pixel,vitals,web vitals,pageview*,page view*,impression*,tracking,gen 204,' +
    'envelope,csp report,log event,matomo,piwik,heartbeat,heart beat,keepalive,keep alive,ping,poll,long poll,longpoll,' +
    'presence,typing,negotiate,refresh token,token refresh,cookie consent,cookie preferences,cookie settings',
);

/** A last path segment that is analytics only if its section or its payload agrees: `/events` may be a calendar. */
export const MAYBE_CHATTER_PATH = whole('collect,track,event*,log,logs,stats,batch,capture,hit,view,click,e,t,p');
export const CHATTER_SECTION = whole('analytics,telemetry,metrics,insights,tracking,stats,ingest,cdn cgi,g,j,rum');
export const CHATTER_FIELD = /^((events|batch)\.\d+\.)?(event|event_?name|event_?type|ev|metric|level|tid)$/i;

/** What WordPress, DokuWiki, MediaWiki and Roundcube send to draw a page, or while it is open or being edited. */
export const CHATTER_COMMAND =
  /^(action=(heartbeat|stashedit|keep-alive|check-recent)|call=(lock|draftdel|index|linkwiz|media(list|details|diff|ns)|searchlist)|grant_type=refresh_token)$/;

/** What a cookie banner asks about. At /consent, anything else may be a grant of access. */
export const COOKIE_CHOICE = anyPhrase('cookie*,analytics,marketing,necessary,essential,statistics');

export const ANALYTICS_HOST =
  /(^|\.)(google-analytics\.com|analytics\.google\.com|googletagmanager\.com|doubleclick\.net|googlesyndication\.com|segment\.io|api(-js)?\.mixpanel\.com|api2?\.amplitude\.com|i\.posthog\.com|hotjar\.io|clarity\.ms|ingest(\.\w+)?\.sentry\.io|nr-data\.net|browser-intake-[\w-]+\.(com|eu)|cloudflareinsights\.com|scorecardresearch\.com|omtrdc\.net|mc\.yandex\.\w+|hm\.baidu\.com)$/;
