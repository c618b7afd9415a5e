// The vocabulary of web APIs, which is English whatever the language of the page.
import { lazyPattern } from '../../lib/lazy-pattern';
import { anyPhrase, phraseSource, wholePhrase as whole } from '../vocabulary/words';

export const WRITES = anyPhrase(
  'create,add,insert,new,update,upsert,edit,modify,change,set,put,patch,save,saved,store,write,replace,rename,move,copy,merge,' +
    'delete,del,remove,destroy,erase,purge,wipe,drop,clear,reset,restore,revert,archive,cancel,close,reindex,rebuild,' +
    'send,submit,publish,unpublish,share,invite,upload,import,reply,' +
    'pay,buy,purchase,checkout,charge,refund,transfer,withdraw,book,reserve,redeem,claim,' +
    'approve,reject,confirm,accept,grant,revoke,enable,disable,activate,deactivate,ban,block,hide,mark,toggle,assign,' +
    'subscribe,unsubscribe,follow,unfollow,vote,register,signup,logout,' +
    'resend,forward,notify,broadcast,deploy,restart,reboot,shutdown,terminate,kill,suspend,rotate,regenerate,truncate,' +
    'flush,trash,void,capture,settle,payout,renew,upgrade,downgrade,reorder,unlink,unlock,install,uninstall,finalize,' +
    'mutation,bid,prune,drain,recreate,impersonate,' +
    'guardar,salvar,gravar,enviar,crear,criar,pagar,reservar,confirmar,cancelar,enregistrer,envoyer,creer,payer,reserver,' +
    'speichern,senden,anlegen,buchen,bestellen,opslaan,salva,invia,zapisz,kaydet',
);

/** Verbs that no reading word before them turns into a noun. */
export const PLAIN_WRITES = anyPhrase(
  'replace,delete,remove,destroy,erase,purge,wipe,clear,save,update,add,create,insert,upsert,send,resend,publish,' +
    'rename,revoke,rotate,regenerate,reset,subscribe,unsubscribe,approve,apply,pay,buy,reserve,redeem,vote',
);

const LEADING_READS =
  'get,list,search,find,fetch,query,describe,validate,calculate,estimate,preview,lookup,batch get,retrieve,simulate';
/** Developers also name routes in their own language: to search, to list and to work out. */
const FOREIGN_READS =
  'buscar,busca,buscador,busqueda,pesquisa,pesquisar,consultar,listar,listado,listagem,filtrar,obtener,obter,calcular,simular,cotizar,' +
  'afficher,mostrar,anzeigen,recherche,rechercher,chercher,lister,consulter,filtrer,calculer,simuler,suche,suchen,abfrage,abfragen,filtern,berechnen,' +
  'cerca,ricerca,elenco,calcola,zoek,zoeken,bereken,szukaj,wyszukaj,hledat,sok,haku,listele,sorgula,sorgulama,arama,poisk,chaxun,sousuo,kensaku';
const READ_VERBS =
  `${LEADING_READS},${FOREIGN_READS},qsearch,opensearch,load,read,browse,view,show,count,filter,suggest*,autocomplete,` +
  'auto complete,typeahead,parse,render,diff,calc,recalculate,compute,compare,paginate,pager,paging,sort,goto page,go to page';
/** What is asked for, where a name has no verb. */
const RESULTS = 'results,details,availability,facets,suggestions,next page,previous page,prev page,pagination';
/** What a server works out, and nobody sends in. */
const COMPUTED =
  'overview,statistics,totals,timeseries,time series,histogram,freebusy,free busy,directions,distance,' +
  'eligibility,strength,strength check,lint,spellcheck,spell check,unfurl,oembed,locator,finder,nearby,datatable,datatables,' +
  'calculation,calc,simulation,chart data,grid data,table data,page list,by id,by ids';
/** "Check" asks a question, unless it ticks something off or is a guest's arrival. */
export const ASKING =
  '^check(?! (?:in|out|off|all|your|and|answers|items?|tasks?|todos?|box|runs?|suites?|deposits?|requests?)\\b) |^(?:is )?(?:e ?mail|user ?name|name|slug|domain|handle) available$';

export const READING_LEAD = lazyPattern(() => `^${phraseSource(`${LEADING_READS},load`)} `);

/** The name of a procedure that reads: `listUsers`, `user.get`, `SearchProductsQuery`, `medialist`. `TenderLoad` ends in a noun. */
export const READING_COMMAND = lazyPattern(
  () =>
    `^${phraseSource(READ_VERBS)}|^(\\w+ )?get|\\b(get|search|fetch)\\b|^(\\w+ )?read (group|many|all)$|^(changes|onchange|order by|run (report|search))$|^(statistics|history) (during|for|by) |${phraseSource(`${READ_VERBS.replace(',load,', ',')},${RESULTS},${COMPUTED}`)}$|(lazy|page|data|grid|list|table|form|ajax|on) load$|^(page|index|refresh|reload|history|stats)$|${ASKING}|` +
    '^[a-z]{3,}(?<!black|white|block|allow|deny|wish|wait|short|watch|play)(list|details|diff|search)$|^(tree|list|grid)view$',
);

/** Works one of a page's widgets, which a server-driven page asks its server to do: `openModal`, `select_tab`. */
export const WIDGET_COMMAND = lazyPattern(() =>
  [
    '^(open|close|show|hide(?! \\w+ details)|toggle|expand|collapse) (\\w+ ){0,2}(modal|dialog|drawer|dropdown|popover|sidebar|accordion|filters|details|preview|picker)$',
    '^(open|close|toggle) (menu|panel|help|editor)$|^toggle (row|node|detail|section|expanded|select all|(table )?column)$|^(expand|collapse)( (all|row|node|section|group|folder|thread))?$',
    '^(open|select) (row|tab|folder|file|document|note|message|thread|conversation|category)$|^(switch|select) (channel|room|chat)$',
    '^(set|change|switch|select|on) (active |current )?(tab|page|page size|page number|page index|per page|sort|sort by|sort order|sorting|filters?|view|view mode|period|range|date range|month|year)$',
    '^(tab|page|page size|page index|sort|filters?|search) (change|changed|changing|click|selected)$|^(page size|per page|tabs?)$',
    '^(apply|clear|reset|remove) (table )?(filters( form)?|facets|sort)$|^(lazy load|lv clear flash)$|^(apply filter|reset search)$|^(next|prev|previous) (page|day|week|month|year)$',
  ].join('|'),
);

/** A verb that is a noun before such a word: `refundEstimate`, `bookSearch`, `storeLocator`. */
export const NAMED_ANSWER =
  /^(book|transfer|refund|checkout|purchase|payout|upgrade|downgrade|claim) (estimate|quote|preview|history|summary|availability|search|calculator|eligibility|totals|receipt)$|^show \w+ details?$|^(import|merge|change|replace|create|reply|edit) preview$|^store (locator|finder|availability)$/;

/** A last path segment that reads. A bare "list" or "read" does not: it may make a list, or mark a message. */
export const READING_PATH = lazyPattern(
  () =>
    `${phraseSource(`search,msearch,bsearch,mget,query,queries,find,fetch,lookup,suggest*,autocomplete,typeahead,preview,validate,calculate,recalculate,simulate,simulation,validierung,calculator,explain,quick view,quickview,filter,get,browse,facets,paginate,aggregate,geocode,exists,trace,${FOREIGN_READS}`)}$|` +
    `^${phraseSource('export,download,bulk download,count,load more,stat,ls,retrieve,query range,export citation')}$|` +
    `^${phraseSource(`${LEADING_READS},${FOREIGN_READS},load,render`)} |^select .+ (list|info|detail)$|${ASKING}`,
);

/** A last path segment that reads, unless it is a property of one record. */
export const COMPUTED_PATH = lazyPattern(() => `${phraseSource(`${COMPUTED},estimate,render,markdown,translate`)}$`);

/** A last path segment that names an answer. It reads only if the payload or the control agrees. */
export const ANSWER_PATH = anyPhrase(
  `${RESULTS},${COMPUTED},list,listing*,page,paged,grid,rows,data,feed,report,stats,summary,detail,info,quote,quotes,estimate,` +
    'exchange rate,rates,price,prices,pricing,fares,fees,tax,check,render,markdown,convert,translate,compare,diff,chart,browse,more,status,' +
    'table,calendar,stock,showtimes,consumption,usage,energy,inbox,itineraries,timetable,departures,reprice,partial,' +
    'history,breakdown,forecast,available slots,available times,timeslots,converter,dataset,balance,pdf,csv,xlsx,related,similar,cities,regions,provinces,districts,lista,liste,resultados,resultats,ergebnisse,' +
    'consulta,calculo,calcul,berechnung,berekening,rechner,simulacao,simulacion,simulador,cotacao,cotizacion,frete,tarif,tarifs',
);

/** Of those, the ones that name nothing that could be sent in. */
export const PURE_ANSWER_PATH = lazyPattern(
  () =>
    `${phraseSource(`list,history,info,detail,details,stats,summary,results,availability,tree,children,timeline,feed,chart,balance,breakdown,forecast,available slots,${COMPUTED}`)}$`,
);

/** A field that only says which record or which period is meant. */
export const LOCATING_FIELD = anyPhrase(
  'id,ids,uuid,channel,user,range,period,interval,start,end,to,since,until,year,month,begin,path,folder,parent,sku,slug,tab,' +
    'ref,model,descriptor,r,depth,granularity,group by,metric,metrics,timezone',
);

/** What a list is commonly narrowed by. */
export const CRITERION_FIELD = anyPhrase(
  'category,categories,brand*,make,model,color*,colour*,tag,tags,genre,department,city,country,region,location,date,day,week,' +
    'postcode,zip,area,month,year,period,granularity,service,staff,domain,adults,guests,nights,in stock,on sale,include,only,bounds,bbox,radius,lat,lng',
);

/** Says where a page of results begins. */
export const POSITION_FIELD = whole(
  'page,page num,page no,page number,page index,current page,current,paged,offset,skip,cursor,after,before,start,start row,first row,' +
    'start index,start at,first,page token,pagina,seite,strona,sayfa,sida',
);
/** Says how long a page of results is, or how they are sorted. */
export const EXTENT_FIELD = whole(
  'limit,size,page size,per page,rows,take,top,first,last,length,end row,last row,max results,items per page,rows per page,sort,sort by,' +
    'order by,orderby,sort field,sidx,tamanho,tamano,taille,limite,por pagina,par page,pro seite,anzahl',
);

export const DRUPAL_LISTING = '/views/ajax';

/** A field that asks for results. */
export const READING_FIELD = whole(
  'q,s,query,search,search query,search arg*,search phrase,search input,search box,searchstr,json query,search term,search text,search value,keyword*,term,offset,limit,cursor,page,page size,per page,draw,' +
    'kw,wd,key word*,searchword,search key,search word,search string,min price,max price,price min,price max,sort by,orderby,' +
    'page num,page no,page number,page index,current page,pagination,paging,paging reference,paging token,continuation,continuation token,paged,skip,page token,next token,next cursor,' +
    'start row,end row,start at,max results,hits per page,search text,search for,query text,jql,sort field,sort column,filters,facets,table filters,table search,' +
    'pagina,seite,strona,sayfa,busca,busqueda,termo,termino,recherche,suche,suchbegriff,zoekterm,ricerca,szukaj',
);

/** A key whose contents are criteria, whatever they are called: `{ filter: { email } }`. */
export const SHAPING_GROUP = whole(
  'filter,filters,table filters,filter model,where,criteria,facets,facet filters,query,json query,search query,search criteria,search params,query params,query state,search state,search,sort,sorts,sort model,order by,columns,aggs,pagination',
);

/** A field that only proves where the request comes from. */
export const PROOF_FIELD = anyPhrase('csrf*,xsrf,token,nonce,wpnonce,sectok,utf8,form key');

/** A field that shapes results, or only proves where the request comes from. */
export const NEUTRAL_FIELD = anyPhrase(
  'sort*,order,order by,dir,direction,filter*,facet*,column*,field*,start,length,size,from,min,max,category,type,scope,' +
    'context,lang*,locale,format,csrf*,xsrf,csrfmiddlewaretoken,token,nonce,sectok,utf8,go,take,first,after,before,rows,asc,desc,in stock',
);

/** What a cookie banner asks about. At /consent, anything else may be a grant of access. */
export const COOKIE_CHOICE = anyPhrase('cookie*,analytics,marketing,necessary,essential,statistics');
