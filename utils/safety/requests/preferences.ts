// Writes that change only how an application looks to its user. Runs in pages too, so it uses no library.
import { lazyPattern, type Pattern } from '../../lib/lazy-pattern';
import type { Field } from '../../protocol/intent';
import { anyPhrase, toWords } from '../vocabulary/words';
import { isId, keyOf, keysOf, routeOf } from './envelope';
import { hasStakes, isOff } from './signs';

/** Nothing but a user's own screen has these. */
const SCREEN =
  'dark mode,color scheme,colour scheme,color mode,view mode,display mode,grid view,list view,collapsed,expanded,sidebar*,font size,text size,' +
  'page size,per page,column width*,column order,visible columns,hidden columns,last tab,active tab,high contrast,' +
  'reduced motion,reduce motion,captions,subtitles,postboxes,meta box order';
/** Among settings, these are most likely the user's own. */
const LOOKS = `${SCREEN},dark,theme,appearance,density,compact,contrast,layout,view,view type,sort,group by,zoom,columns,lang,language,locale,tema,idioma,langue,sprache,lingua,taal,ansicht,affichage,aparencia,apariencia`;
/** A site, a product or a document may well have these too. */
const VIEWS =
  `${LOOKS},currency,units,temperature unit,distance unit,volume,playback*,scroll*,dismissed*,menu,palette,panel*,pane,panes,tour*,tips,hints,onboarding,welcome*,` +
  'date format,timezone,time zone,show completed,hide completed,show archived,show weekends,show hidden,thumbnails,' +
  'mask,line numbers,word wrap,grid,width';
export const VIEW_KEY = anyPhrase(VIEWS);
const [SCREEN_KEY, LOOK_KEY] = [anyPhrase(SCREEN), anyPhrase(LOOKS)];
const LIST_STATE = /^(filters|sort (by|order)|last view)$/;
const FOLD_KEY = /^(is )?(collapsed|expanded)$/;
const SETS_VIEW = lazyPattern(
  () =>
    `^(?:set|change|switch|toggle) ?(?:${LOOKS.replaceAll('*', '').replaceAll(',', '|')}|currency)$|` +
    '^(?:theme|locale|lang|language|localization)$|^(?:theme|locale|lang|language|currency) (?:set|change|switch|toggle)$',
);
/** A store that holds nothing but the state of the interface. */
const INTERFACE_STATE =
  /\b(?:(?:ui|view|grid|table|layout|window) (?:state|prefs|preferences)|me (?:ui|(?:grid|table) settings)|ui (?:settings|options|config)|(?:search|filter)(?: page)? state|persisted preferences|settings (?:save (?:app|application)|(?:save )?(?:tree|editor|tab)) state)\b/;
const PERSONAL = /pref(?:s|eren|\b)|\b(?:me|my|self|ui|session|user|user ?(?:state|options?|config|settings))\b/;
/** These may be the user's, or the application's, or somebody else's. */
const MAYBE_PERSONAL = anyPhrase('setting,settings,profile,users,ajustes,einstellungen,parametres,impostazioni');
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
  isAbout(pattern: Pattern): boolean;
  /** What is set, without ids and proofs. */
  values: Field[];
  /** Some field holds an id. */
  hasId: boolean;
}

export function isViewPreference({ route, place, isAbout, values, hasId }: Setting): boolean {
  if (isShared(place)) return false;
  const set = values.filter((field) => !/^(next|redirect|return)( (to|url))?$|^(form type|method)$/.test(keyOf(field)));
  const isOfRecord = route.some((segment, at) => isId(segment) && !/^(users?|api|rest)$/.test(route[at - 1] ?? ''));
  if (isAbout(SETS_VIEW) && !isOfRecord && !hasId) return set.length <= 2;
  if (/\buser (settings|preferences)\b/.test(place) && remembersList(set)) return true;
  const views = viewsAt(place, isOfRecord);
  const subject = new RegExp(`^(?:(?:save|update|closed|table|grid|list) )?${views.source}(?: (?:state|settings))?$`);
  const isOfThemes = MAYBE_PERSONAL.test(place) && !isOfRecord && / themes$/.test(route.at(-1) ?? '');
  return isOfThemes || isAbout(subject) || (set.length > 0 && setsOnly(views, set));
}

/** A list keeps its filter and its order for the next visit, under the name of its kind of record. */
function remembersList(values: Field[]): boolean {
  const state = values.filter((field) => !/^(doctype|entity|model)$/.test(keyOf(field)));
  return (
    state.length > 0 &&
    state.length < values.length &&
    state.every((field) => keysOf(field).some((key) => LIST_STATE.test(key)))
  );
}

/** The more surely a place is the user's own, the more keys are taken for views there. */
function viewsAt(place: string, isOfRecord: boolean): Pattern {
  if (PERSONAL.test(place)) return VIEW_KEY;
  if (isOfRecord) return FOLD_KEY;
  return MAYBE_PERSONAL.test(place) ? LOOK_KEY : SCREEN_KEY;
}

/** The keys of such a store are the application's own, and may be any word. */
export function isInterfaceState({ place, values }: Setting): boolean {
  if (isShared(place) || hasStakes(values)) return false;
  return (
    INTERFACE_STATE.test(place) ||
    (values.length > 0 && values.every(({ name }) => INTERFACE_STATE.test(toWords(name))))
  );
}

/** An application with docked panes stores their arrangement whenever one moves. A team's workspace has a name and settings. */
export function savesWindowLayout(url: URL, body: Field[]): boolean {
  const namesLayout = ({ name, value }: Field) =>
    name === 'setting' && /^(browser|window|dock|panel|workspace) layout$/.test(toWords(value));
  const isArrangement = ({ name, value }: Field) => name === 'value' && value.startsWith('{');
  if (body.length === 2 && body.some(namesLayout) && body.some(isArrangement))
    return /^settings( store| save)?$/.test(routeOf(url).slice(-2).join(' ')) && !routeOf(url).some(isId);
  return (
    routeOf(url).at(-2) === 'workspaces' &&
    body.some(({ name }) => /\b(layout|columns)\b.*\..*\./.test(name)) &&
    body.every(({ name }) => name.includes('.'))
  );
}

/** As `{ theme: "dark" }`, or as `{ key: "theme", value: "dark" }`. */
function setsOnly(view: Pattern, values: Field[]): boolean {
  const isName = (field: Field) => /^(key|name|pref|preference|setting|option)$/.test(keyOf(field)) && !isOff(field);
  const isNamed = values.some((field) => isName(field) && view.test(toWords(field.value)));
  return values.every(
    (field) =>
      keysOf(field).some((key) => view.test(key) || (isNamed && /^(value|body)$/.test(key))) ||
      (isName(field) && view.test(toWords(field.value))),
  );
}
