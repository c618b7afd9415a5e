// Writes that change only how an application looks to its user. Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { anyPhrase, phraseSource, toWords } from '../vocabulary/words';
import { isId, keyOf, keysOf } from './envelope';
import { isOff } from './signs';

/** Nothing but a user's own screen has these. */
const SCREEN =
  'dark,dark mode,color scheme,colour scheme,color mode,density,compact,view mode,display mode,collapsed,expanded,sidebar*,' +
  'font size,text size,page size,per page,column width*,column order,visible columns,hidden columns,playback*,' +
  'dismissed*,last tab,active tab,contrast,reduced motion,scroll*,postboxes,meta box order';
/** A site, a product or a document may have these too. */
const VIEWS =
  `${SCREEN},theme,themes,appearance,layout,view,view type,sort,sort by,sort order,sort dir*,group by,zoom,columns,lang,language,` +
  'locale,currency,units,volume,muted,panel*,pane,panes,tour*,tips,hints,onboarding,welcome*,date format,timezone,time zone,show completed,hide completed,show archived,show weekends,show hidden,thumbnails,line numbers,word wrap,grid,width';
export const VIEW_KEY = anyPhrase(VIEWS);
const SCREEN_KEY = anyPhrase(SCREEN);
const VIEW = new RegExp(
  `^(?:(?:save|update|closed|table|grid|list) )?${phraseSource(VIEWS)}(?: (?:state|settings|prefs|preferences?))?$`,
);
const SETS_VIEW = new RegExp(
  `^(?:set|change|switch|toggle) ?(?:${VIEWS.replaceAll('*', '').replaceAll(',', '|')})$|^(?:theme|locale|lang|language)$|^(?:theme|locale|lang|language|currency) (?:set|change|switch|toggle)$`,
);
/** A store that holds nothing but the state of the interface. */
const INTERFACE_STATE =
  /\b(?:(?:ui|view|grid|table|layout|window) (?:state|prefs|preferences|settings)|persisted preferences|screen options)\b/;
const PERSONAL =
  /pref(?:s|erence|\b)|\b(?:settings?|me|my|self|ui|session|profile|user|user ?(?:state|options?|config))\b/;
/** Such settings are everybody's. */
const SHARED_SCOPE = anyPhrase(
  'admin,site,sites,org,orgs,organization*,team,teams,shop,store,tenant*,global,default*,company,billing,blog,system',
);

export const isShared = (place: string): boolean => SHARED_SCOPE.test(place.replace(/(wp )?admin ajax|wp admin/g, ''));

export interface Setting {
  route: string[];
  /** The route and the operations, as words. */
  place: string;
  /** Whether the operations, or else the end of the route, match. */
  isAbout(pattern: RegExp): boolean;
  /** What is set, without ids and proofs. */
  values: Field[];
}

export function isViewPreference({ route, place, isAbout, values }: Setting): boolean {
  if (isShared(place)) return false;
  const set = values.filter((field) => !/^(next|redirect|return)( (to|url))?$/.test(keyOf(field)));
  const isOfRecord = route.some((segment, at) => isId(segment) && !/^(users?|api|rest)$/.test(route[at - 1] ?? ''));
  if (isAbout(SETS_VIEW) && !isOfRecord) return set.length <= 2;
  const isPersonal = PERSONAL.test(place) || (route.includes('users') && !isOfRecord);
  if (isAbout(VIEW) && (isPersonal || isAbout(SCREEN_KEY))) return true;
  return (
    set.length > 0 && setsOnly(isPersonal ? VIEW_KEY : isOfRecord ? /^(is )?(collapsed|expanded)$/ : SCREEN_KEY, set)
  );
}

/** Its keys are the application's own, and may be any word. */
export function isInterfaceState({ place, values }: Setting): boolean {
  const isState = ({ name }: Field) => INTERFACE_STATE.test(toWords(name));
  return !isShared(place) && (INTERFACE_STATE.test(place) || (values.length > 0 && values.every(isState)));
}

/** As `{ theme: "dark" }`, or as `{ key: "theme", value: "dark" }`. */
function setsOnly(view: RegExp, values: Field[]): boolean {
  const isName = (field: Field) => /^(key|name|pref|preference|setting|option)$/.test(keyOf(field)) && !isOff(field);
  const isNamed = values.some((field) => isName(field) && view.test(toWords(field.value)));
  return values.every(
    (field) =>
      keysOf(field).some((key) => view.test(key) || (isNamed && key === 'value')) ||
      (isName(field) && view.test(toWords(field.value))),
  );
}
