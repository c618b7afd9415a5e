// The vocabulary of web APIs, which is English whatever the language of the page.
import { anyPhrase, phraseSource, wholePhrase as whole } from '../vocabulary/words';

export const WRITES = anyPhrase(
  'create,add,insert,new,update,upsert,edit,modify,change,set,put,patch,save,saved,store,write,replace,rename,move,copy,merge,' +
    'delete,del,remove,destroy,erase,purge,wipe,drop,clear,reset,restore,revert,archive,cancel,close,reindex,rebuild,' +
    'send,submit,publish,unpublish,share,invite,upload,import,reply,' +
    'pay,buy,purchase,checkout,charge,refund,transfer,withdraw,book,reserve,redeem,claim,' +
    'approve,reject,confirm,accept,grant,revoke,enable,disable,activate,deactivate,ban,block,mark,toggle,assign,' +
    'subscribe,unsubscribe,follow,unfollow,vote,register,signup,logout,' +
    'resend,forward,notify,broadcast,deploy,restart,reboot,shutdown,terminate,kill,suspend,rotate,regenerate,truncate,' +
    'flush,trash,void,capture,settle,payout,renew,upgrade,downgrade,reorder,unlink,unlock,install,uninstall,finalize',
);

/** Verbs that no reading word before them turns into a noun. */
export const PLAIN_WRITES = anyPhrase(
  'replace,delete,remove,destroy,erase,purge,wipe,clear,save,update,add,create,insert,upsert,send,resend,publish,' +
    'rename,revoke,rotate,regenerate,reset,subscribe,unsubscribe,approve,apply,pay,buy,reserve,redeem',
);

const LEADING_READS = 'get,list,search,find,fetch,query,describe,validate,calculate,estimate,preview,lookup,batch get';
const READ_VERBS =
  `${LEADING_READS},qsearch,opensearch,load,read,browse,retrieve,view,show,count,filter,suggest*,autocomplete,` +
  'typeahead,parse,render,diff,calc,compare,paginate,pager,paging,sort,goto page,go to page';
/** What is asked for, where a name has no verb. */
const RESULTS = 'results,details,availability,facets,suggestions,next page,previous page,prev page,pagination';

export const READING_LEAD = new RegExp(`^${phraseSource(`${LEADING_READS},load`)} `);

/** The name of a procedure that reads: `listUsers`, `user.get`, `SearchProductsQuery`, `medialist`. */
export const READING_COMMAND = new RegExp(
  `^${phraseSource(READ_VERBS)}|^(\\w+ )?get|${phraseSource(`${READ_VERBS},${RESULTS}`)}$|^(page|index|refresh|(set|change) (page|sort|filter)( \\w+)?)$|` +
    '^[a-z]{3,}(?<!black|white|block|allow|deny|wish|wait|short|watch|play)(list|details|diff|search)$',
);

/** A last path segment that reads. A bare "list" or "read" does not: it may make a list, or mark a message. */
export const READING_PATH = new RegExp(
  `${phraseSource('search,msearch,mget,query,queries,find,lookup,suggest*,autocomplete,typeahead,preview,validate,calculate,calculator,filter,get,facets,paginate,aggregate,geocode,exists')}$|` +
    `^${phraseSource('export,download,count,buscar,busca,busqueda,pesquisa,pesquisar,recherche,rechercher,suche,suchen,poisk,zoeken,cerca,ricerca,szukaj,load more')}$|` +
    `^${phraseSource(`${LEADING_READS},load`)} `,
);

/** A last path segment that names an answer. It reads only if the payload or the control agrees. */
export const ANSWER_PATH = anyPhrase(
  `${RESULTS},list,listing*,page,paged,grid,rows,data,feed,report,stats,summary,detail,info,quote,estimate,rates,price,` +
    'prices,pricing,fares,check,render,markdown,convert,translate,compare,diff,chart,browse,more,nearby,status',
);

/** Of those, the ones that name nothing that could be sent in. */
export const PURE_ANSWER_PATH = new RegExp(
  `${phraseSource('list,history,info,details,stats,summary,results,availability')}$`,
);

/** A field that only says which record or which period is meant. */
export const LOCATING_FIELD = anyPhrase('id,ids,uuid,channel,user,range,period,interval,end,to,since,until,year,month');

export const DRUPAL_LISTING = '/views/ajax';

/** A field that asks for results. */
export const READING_FIELD = whole(
  'q,s,query,search,search query,search term,search text,search value,keyword*,term,offset,limit,cursor,page,page size,per page,draw,' +
    'kw,wd,key word*,searchword,search key,search word,search string,min price,max price,price min,price max,sort by,orderby,' +
    'page num,page no,page number,page index,current page,pagination,paging,paged,skip,page token,next token,next cursor,' +
    'start row,end row,start at,max results,hits per page,search text,search for,query text,jql,sort field,sort column,filters,facets',
);

/** A key whose contents are criteria, whatever they are called: `{ filter: { email } }`. */
export const SHAPING_GROUP = whole(
  'filter,filters,filter model,where,criteria,facets,facet filters,query,search,sort,sorts,sort model,order by,columns,aggs,pagination',
);

/** A field that only proves where the request comes from. */
export const PROOF_FIELD = anyPhrase('csrf*,xsrf,token,nonce,wpnonce,sectok,utf8,form key');

/** A field that shapes results, or only proves where the request comes from. */
export const NEUTRAL_FIELD = anyPhrase(
  'sort*,order,order by,dir,direction,filter*,facet*,column*,field*,start,length,size,from,min,max,category,type,scope,' +
    'lang*,locale,format,csrf*,xsrf,csrfmiddlewaretoken,token,nonce,sectok,utf8,go,take,first,after,before,rows,asc,desc,in stock',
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

/** What a page sends to keep its session, while it is open or being edited. */
export const CHATTER_COMMAND =
  /^((action|call|method|op)=(heartbeat|ping|stashedit|keep-?alive|check-recent)|grant_type=refresh_token)$/;

/** What a cookie banner asks about. At /consent, anything else may be a grant of access. */
export const COOKIE_CHOICE = anyPhrase('cookie*,analytics,marketing,necessary,essential,statistics');

export const ANALYTICS_HOST =
  /(^|\.)(google-analytics\.com|analytics\.google\.com|googletagmanager\.com|doubleclick\.net|googlesyndication\.com|segment\.io|api(-js)?\.mixpanel\.com|api2?\.amplitude\.com|i\.posthog\.com|hotjar\.io|clarity\.ms|ingest(\.\w+)?\.sentry\.io|nr-data\.net|browser-intake-[\w-]+\.(com|eu)|cloudflareinsights\.com|scorecardresearch\.com|omtrdc\.net|mc\.yandex\.\w+|hm\.baidu\.com)$/;
