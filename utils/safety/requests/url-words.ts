// The vocabulary of addresses. The patterns run on `toWords` text, but for those on a raw name or segment.
import { lazyPattern, type Pattern } from '../../lib/lazy-pattern';
import type { Harm } from '../../protocol/cards';
import { anyPhrase, phraseSource, wholePhrase } from '../vocabulary/words';

const OBJECTS =
  `id,ids,all,selected,now,me,my,item,entry,record,row,account,user,member,profile,post,comment,message,msg,
  mail,thread,topic,page,file,folder,image,photo,note,task,order,booking,subscription,product,cart,project,key,table,pin,
  data,history,cache,log,session,password,access,invite,payment,money,spam`.split(/,\s*/);
const OBJECT_SOURCE = `(?:${OBJECTS.join('|')})s?`;

/** What commands are applied to. */
export const OBJECT = new RegExp(`^${OBJECT_SOURCE}$`);

/** Matches `delete`, `bulk delete`, `delete old mail`, `deletecomment` and `item delete`. */
function command(verbs: string): Pattern {
  const joined = `(?:${verbs.split(/,\s*/).join('|')})${OBJECT_SOURCE}$`;
  const lead = `(?:(?:do|bulk|batch|confirm|mass|ajax|admin|force|${OBJECT_SOURCE}) ?)?`;
  return lazyPattern(() => `^${lead}(?:${phraseSource(verbs)}|${joined})`);
}

const DELETING = `delete,del,remove,destroy,erase,purge,trash,wipe,drop,truncate,expunge,eliminar,borrar,excluir,apagar,
  remover,supprimer,suppr,effacer,loeschen,löschen,entfernen,elimina,verwijderen,rimuovi,cancella,canc,deletar,radera,slet,slett,poista,smazat,torles,sterge,sil,hapus,xoa,
  usun,udalit,shanchu,удалить,删除,削除,삭제`;

/** A value that means nothing else, under whatever name it stands beside a record's id. */
export const DELETING_VALUE = wholePhrase(DELETING.replace(/trash,|drop,|del,/g, ''));

/** Commands wherever they stand. */
export const COMMANDS: [Harm, Pattern][] = [
  [
    'account',
    command(
      'logout,log out,logoff,signout,sign out,end session,session end,deactivate,revoke,close account,ban,make admin',
    ),
  ],
  ['account', command('abmelden,deconnexion,cerrar sesion,desactivar')],
  ['delete', command(`${DELETING},unsubscribe,cancel order,cancel subscription,cancel booking,empty trash,clear all`)],
  ['delete', /^\S+ (delete|del|remove|destroy)$/],
  ['pay', command('pay now,buy now,place order,one click buy,refund')],
  ['publish', command('publish,unpublish,approve,unapprove,rollback')],
];

/** Commands where they are applied to one record. Elsewhere they name pages. */
export const ON_A_RECORD: [Harm, Pattern][] = [
  [
    'account',
    command('block,suspend,kick,disable,enable,activate,promote,demote,grant,leave,unlink,disconnect,impersonate'),
  ],
  [
    'delete',
    command('cancel,archive,revert,reset,clear,empty,flush,discard,void,terminate,kill,uninstall,rm,unfollow'),
  ],
  ['pay', command('pay,buy,purchase,transfer,withdraw,charge')],
  ['send', command('send,resend')],
  [
    'submit',
    command('accept,reject,decline,close,restore,restart,reboot,shutdown,toggle,mark,vote,upvote,downvote,skip,pause'),
  ],
];

/** Commands that a route may put between a collection and a record's number, as in /orders/cancel/7. */
export const BEFORE_A_RECORD =
  /^(cancel|void|revert|restore|toggle|activate|enable|disable|suspend|accept|reject|decline|close|restart|resend)$/;

/** Makes another of a document's revisions the current one. */
export const SWITCHES_REVISION = /\b(revision|version)s? (change|switch|merge|use) \d+$/;

/** Commands on a record that only a query gives. In a path they name a page, as /quiz/3/take does. */
export const HANDLING =
  /^((un)?(take|claim)|steal|un(assign|lock|pin|hide|flag|archive|block|ban|delete)|assign ?to ?me|resolve|reopen|rsvp|(un)?sticky)$|\b(concluir|encerrar|reabrir|aprovar|aprobar|archivar|arquivar|cloturer|abschliessen)$/;

/** A command that builds stored data again, or throws it away. */
export const REDOING =
  /^re ?(index|populate|build|generate|parse|scan|process)\b(?!.* (form|dialog|modal|page|status|progress)$)|^(clear|flush|empty|reset) (\w+ )?(cache|queue|index|counters?|stats|statistics)$/;

/** A command that switches one of a record's features, as `enable_debug` does. */
export const FEATURE_SWITCH = /^(enable|disable|(de)?activate) (?!(\w+ )?(form|dialog|modal|page|confirm\w*)$)\w+/;

/** Moves one record up or down in a stored order. */
export const MOVING = /^(\w+ )?move ?(up|down|top|bottom)$|^(tree|item|row|menu|order) (up|down)$/;

/** What a list that was dragged into a new order sends all its ids to. */
export const REORDERING = /\b(dnd|re ?order|sortable|(save|update|change) ?(order|sort\w*|positions?))$/;

/** Commands in an address that carries a token against forgery. */
export const CHANGING = command(
  `save,set,update,move,rename,hide,lock,unlock,spam,flag,like,vote,follow,subscribe,unwatch,install,upgrade,pay,
  buy,transfer,confirm,send,cancel,reset,clear,revert,restore,enable,disable,activate,toggle,mark,close,accept,reject`,
);

/** Devices in the home are switched by GET, as in `?turn=on`, `?cmnd=Power Off` and `/switch/lamp/toggle`. */
export const SWITCHING = {
  parameter:
    /^(turn|power|switch|relay\d*|led|light|output\d*|set|setstate|cmnd|cmd|command|switchcmd|go)=((power|turn) ?\d? )?(on|off|toggle|open|close|stop|lock|unlock)$/,
  path: /\/(relay|switch|light|cover|lock|gate|door|outlet|gpio)s?\/([^/]+\/)?((turn[-_]?)?(on|off)|toggle|unlock|trigger)\/?$/i,
};

/** What a device's own script asks of it, wherever it stands in a handler's name. */
export const RESETTING =
  /\b(reboot|factory ?(reset|defaults?)|restore (set|defaults?|factory))\b(?! (status|info|log|time|schedule|required))/;

/** Not "add", "edit" or "update", under which a script as often fetches a form or fresh figures. */
export const STORING =
  /^(?!insert .*(form|dialog|modal|fields|row details)$)(set|save|write|insert|format (partition|disk|drive|card|sd|storage|volume))\b(?! (form|dialog|modal|page|list|as|up|cookies?|session|locale|lang\w*|time ?zone|filters?|sort\w*|view|tab|theme)\b)/;

/** Commands of two words, of which neither is an object. */
export const FIXED_PHRASE = /^((log|sign) out|empty trash|make admin|(bulk|batch|mass|confirm) \w+)$/;

/** A bare /trash is a folder to look into, and /publish is where one starts writing. */
export const MAY_BE_A_PAGE = /^(trash|drop|refund|publish|ban)\b/;

/** Raw parameters whose value names what the server should do; any other value may be a search for "delete". */
export const COMMAND_PARAMETER =
  /^_?((\w+_)?action\d?|act|do|op|operation|cmd|command|task|mode|method|func|function|fn|a|accion|acao|aktion|azione|actie|akcja|akce|aksi|islem|operacion|operacao)$/i;

/** Parameters that choose what is shown. */
export const VIEW_PARAMETER = anyPhrase(
  `q,query,search,keyword*,page,paged,offset,start,limit,size,sort*,order by,orderby,dir,filter*,view,tab,category,min,
  max,year,month,lang,v,version,utm,ref,t,ts,timestamp,cb,rand*,nocache`,
);

/** Words in the address of a page that shows something, or asks before it acts. */
export const PAGE_WORD = anyPhrase(
  'edit,new,create,add,compose,form,password,settings,checkout,cart,product*,dp,view,show,detail*,share*,register,signup',
);

/** Addresses that are signed to say who may see something. */
export const SIGNED_READ = anyPhrase(
  `download*,export*,print*,preview*,attachment*,file*,pdf,csv,raw,report*,invoice*,receipt*,ticket*,status,track*,history,list,
  index,search,feed,rss,ical,embed,play*,watch,open,login,log in,signin,sign in,sso,auth*,oauth*,callback`,
);

/** Raw sections of a site where a path names a topic. */
export const TOPIC_SECTION =
  /^(wiki|docs?|documentation|help|hc|support|faq|kb|blog|articles?|news|guides?|manual|reference|questions|tags?|topics?|search|dictionary|define|learn|tutorials?|how-?to|hilfe|aide|ayuda|ajuda)$/i;

/** Holds the address to come back to. */
export const RETURN_PARAMETER = /next|return|back|refer|redirect|continue/i;

export const isWayBack = ([name, value]: [string, string]): boolean =>
  (RETURN_PARAMETER.test(name) && value.includes('/')) || (name === 'url' && value.startsWith('/'));
