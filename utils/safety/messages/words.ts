// The vocabulary of messages and storage keys, which is English whatever the language of the page.
import { lazyPattern, type Pattern } from '../../lib/lazy-pattern';
import { anyPhrase, phraseSource, wholePhrase } from '../vocabulary/words';

const leading = (list: string): Pattern => lazyPattern(() => `^${phraseSource(list)}`);

export const HEARTBEAT = anyPhrase('ping,pong,heartbeat,heart beat,keepalive,keep alive,hb,ka');

/** Says where the user is or what they have received, whatever verb comes with it. */
export const PRESENCE = anyPhrase(
  'typing,presence,cursor,awareness,caret,ack,acknowledge,acknowledgement,mousemove,mouse move,viewport,' +
    'mark read,mark as read,read receipt,telemetry,analytics',
);

/** Opens, closes or tunes a stream. */
export const SUBSCRIPTION = leading(
  'subscribe,unsubscribe,sub,unsub,listen,unlisten,watch,unwatch,hello,handshake,identify,auth,authenticate,pusher,' +
    'start consuming,stop consuming,start listening,stop listening,start watching,stop watching',
);
export const CONNECTION = lazyPattern(
  () =>
    `^${phraseSource('join,leave,enter,connect,disconnect,init,ready,resume,focus,blur,idle,active,away,online,seen,resize,scroll,hover,set size')}` +
    '( (room|channel|topic|stream|session|doc|document|window|terminal))?$',
);
/** What is subscribed to is paid for or sent by mail, and no stream. */
export const NO_STREAM = anyPhrase('plan,newsletter,mailing,premium,billing,price id,email');

/** Changes what the server shows. In a server-driven page every such click is a message. */
export const VIEWING = leading(
  'get,list,fetch,find,query,describe,paginate,page,next,prev,previous,goto,go to,load,more,sort,filter,search,validate,expand,collapse,show,view,preview,' +
    'refresh,navigate,live patch,tab,history,tail,snapshot,' +
    'request snapshot,request history,request state,request data,request stats,request list',
);
/** In the name of a dashboard's input, it says that the input chooses what is drawn. */
export const SHAPES_OUTPUT = anyPhrase(
  'search,filter,sort,view rows,tab,tabs,page,year,region,period,range,metric,variable,bins',
);
/** Makes two commands of one name, as in `search_and_replace`, or a command of a view's word. */
export const ALSO_CHANGES = anyPhrase(
  'and,replace,save,create,update,publish,unpublish,submit,approve,post,comment,review,add,insert,edit,rename,move,archive,restore,reset,delete,remove',
);

export const DELETING = anyPhrase('delete,del,remove,destroy,erase,purge,wipe,trash,truncate,expunge,unlink');
export const PAYING = anyPhrase('pay,buy,purchase,charge,refund,withdraw,transfer,place order,create order');
export const SENDING = anyPhrase(
  'send,resend,reply,invite,speak,post message,create message,new message,add comment,create comment,chat message',
);
export const PUBLISHING = anyPhrase('publish,unpublish,deploy');
export const GRANTING = anyPhrase('grant,revoke,role,roles,permission,permissions,password,ban');

/** A POST to such a collection makes one more of them. */
export const PAYMENTS = wholePhrase('payment*,charges,orders,purchases,transfers,refunds,payouts,checkout');
export const MESSAGES = wholePhrase(
  'message,messages,outbox,mail,mails,emails,sms,comments,replies,invitations,invites',
);

/** What a page sets up and takes down as it runs, so that removing it loses nothing. */
export const FIXTURE = anyPhrase(
  'lock,locks,lease*,listener*,watcher*,observer*,presence,cache*,tile*,layer*,source,model,marker*,filter*,highlight*,toast*',
);

/** A name under which a page keeps what it can fetch or work out again, or how it looks. */
export const DISPOSABLE = anyPhrase(
  'cache*,tmp,temp,test,probe,debug,log,logs,lock,locks,mutex,leader,heartbeat*,expir*,ttl,etag,workbox,swr,apollo,query,queries,' +
    'token*,jwt,auth*,oauth,oidc,msal,nonce,session,csrf,redirect*,return,consent,cookie*,analytics,telemetry,tracking,metrics,' +
    'experiment*,flag*,theme,dark,locale,lang,language,ui,view*,layout*,sidebar,panel*,pane,tab,tabs,column*,sort*,filter*,search*,' +
    'scroll*,zoom,expanded,collapsed,selected,selection,pinned,active,current,last,recent*,open,opened,dismissed,seen,visited,banner,tour,' +
    'toast*,notification*,onboarding,pref,prefs,preference*,cart,basket,compare,thumbnail*,undo,redo',
);
