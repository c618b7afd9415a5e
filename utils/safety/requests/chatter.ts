// Analytics and upkeep: what a page sends about itself. Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { anyPhrase, toWords, wholePhrase } from '../vocabulary/words';
import { isId, keyOf, routeOf } from './envelope';
import { hasAmount, hasContent, hasStakes, namesPeople } from './signs';
import { COOKIE_CHOICE, WRITES } from './words';

/** A last path segment that is analytics or upkeep, whatever it carries. */
export const CHATTER_PATH = wholePhrase(
  'analytics,telemetry,beacon,metrics,rum,pixel,vitals,web vitals,pageview*,page view*,impression*,gen 204,' +
    'envelope,csp report,log event,track event,client log*,client error*,js error*,matomo,piwik,heartbeat,heart beat,' +
    'keepalive,keep alive,ping,poll,long poll,longpoll,presence,typing,typing status,toggle typing status,negotiate,refresh token,token refresh,' +
    'refresh session,extend session,cookie consent,cookie preferences,cookie settings',
);
/** A last path segment that is analytics only if its section or its payload agrees: `/events` may be a calendar. */
const MAYBE_CHATTER_PATH = wholePhrase(
  'collect,track,tracking,event*,log,logs,stats,batch,bulk,capture,hit,view,click,clicks,usage,perf,client perf,activity,exposure*,e,i,t,p',
);
const CHATTER_SECTION = wholePhrase('analytics,telemetry,metrics,insights,tracking,stats,ingest,cdn cgi,g,j,rum');
const UPKEEP_ROUTE =
  /^(token|session|auth) (refresh|extend|extension|touch|renew)$|flags (evaluate|decide)$|^(typing|presence) (update|start|stop)$|^(pusher|broadcasting) auth$|^track (page|visit)$|^(topics?|posts?|read(ing)?|page) timings$/;
/** What a page sends to keep its session, or its claim on a text that is being edited. */
const UPKEEP_COMMAND =
  /^((action|call|method|op)=(heartbeat|ping|typing|stashedit|keep-?alive|check-recent|[\w-]*(post|edit)[-_]lock)|grant_type=refresh_token)$/;

const EVENT_FIELD = /^((events|batch|stats)\.\d+\.|\d+\.)?(event|event_?name|event_?type|ev|metric|level|tid)$/i;
const EVENT_NAME =
  /^((events|batch)\.\d+\.(payload\.)?|\d+\.)?(event|event_?name|event_?type|ev|name|type|action|n|e)$/i;
/** Something that the user was seen to do, as against an order to the server. */
const OBSERVED = anyPhrase(
  'click,clicked,tap,tapped,view,viewed,pageview,impression,shown,seen,opened,expanded,hover*,scroll*,exposure,track',
);
/** Not a click, since a server-driven page reports those in order that the server may act. */
const OBSERVED_EVENT = /(^| )(page ?view|viewed|rendered|shown|impression)$/;
const DONE = anyPhrase('deleted,removed,destroyed,archived,trashed,cancelled,canceled,sent,paid,published,approved');
/** Who is being watched, and where. A command names a record instead. */
const VISITOR_KEY =
  /^((anonymous|distinct|visitor|session|device|impression) id|user agent|referrer|screen|viewport|page (url|path|title))$/;

export const isReportWord = (word: string): boolean =>
  [CHATTER_PATH, MAYBE_CHATTER_PATH, CHATTER_SECTION].some((words) => words.test(word));

export const hasEvent = (fields: Field[]): boolean => fields.some(({ name }) => EVENT_FIELD.test(name));

export const isUpkeepCommand = ({ name, value }: Field): boolean =>
  UPKEEP_COMMAND.test(`${name.replace(/^_/, '')}=${value}`);

/** Upkeep that its address alone shows. A POST's payload may name a command, and is judged by `isChatter`. */
export function isUpkeepAddress(url: URL, fields: Field[], isPost: boolean): boolean {
  const route = routeOf(url);
  const isOfUser = (route.at(-3) === 'presence' && route.at(-1) === 'status') || route.at(-2) === 'typing';
  return (
    isOfUser ||
    UPKEEP_ROUTE.test(route.slice(-2).join(' ')) ||
    /\bedit(ing)? sessions? (release|renew)( \d+)?$/.test(route.join(' ')) ||
    /\bsessions? (me|current) (\w+ )?(refresh|touch)$/.test(route.join(' ')) ||
    (!isPost && CHATTER_PATH.test(route.at(-1) ?? '') && isChatter(url, fields))
  );
}

export function isChatter(url: URL, fields: Field[]): boolean {
  const route = routeOf(url);
  const last = route.at(-1) ?? '';
  // A calendar's event has guests and times, a poll has choices, and a parcel's tracking belongs to an order.
  const isRecord = fields.some(({ name }) =>
    /^(start(_?(time|date))?|date|summary|choice|option(_?id)?|vote)(\.|$)/i.test(name),
  );
  const isOfRecord = isId(route.at(-2) ?? '') && /^(tracking|poll|ping|metrics|events?|collect|logs?)$/.test(last);
  if ((isRecord && /^(events?|poll)$/.test(last)) || isOfRecord || namesPeople(fields)) return false;

  // A `name` with spaces is a record's, such as "Track day".
  const isEventName = ({ name, value }: Field) => EVENT_NAME.test(name) && !(name === 'name' && value.includes(' '));
  const names = fields.filter(isEventName).map(({ value }) => toWords(value));
  const isObserved = names.some((name) => OBSERVED.test(name));
  const hasVisitor = fields.some((field) => VISITOR_KEY.test(keyOf(field)));
  const isEvent = hasEvent(fields) || isObserved;
  if (!isEvent && (hasAmount(fields) || (last === 'ping' && hasContent(fields)))) return false;
  if (CHATTER_PATH.test(last) || url.pathname.startsWith('/cdn-cgi/')) return true;
  if (/^(consent|cookies)$/.test(last)) return fields.some(({ name }) => COOKIE_CHOICE.test(toWords(name)));
  const isInSection = route.slice(0, -1).some((segment) => CHATTER_SECTION.test(segment));
  // Analytics is also sent to addresses that are meant to get past blockers.
  const isOnlyObserved = names.length > 0 && names.every((name) => OBSERVED_EVENT.test(name));
  if (!MAYBE_CHATTER_PATH.test(last)) return (isInSection ? isObserved : isOnlyObserved) && !hasStakes(fields);
  if (isInSection) return true;

  // An application that is built on events sends its commands in the same shape.
  const isCommand = (name: string) => (WRITES.test(name) || DONE.test(name)) && !OBSERVED.test(name);
  if (names.some(isCommand) && !hasVisitor && !names.includes('track')) return false;
  if (hasContent(fields) && !hasVisitor && !isObserved && !/^logs?$/.test(last)) return false;
  const isTopLevel = route.filter((segment) => !/^(api|v\d+)$/.test(segment)).length === 1;
  return isEvent || (isTopLevel && /^(collect|track|log)$/.test(last));
}

/** Socket.IO's handshake and its answer to a ping. Its other packets are the application's. */
export function isSocketUpkeep(url: URL, fields: Field[]): boolean {
  const isUpkeep = ({ name, value }: Field) => name === 'body' && /^(\d+:)?([1-3]$|4[01])/.test(value);
  return url.searchParams.has('EIO') && fields.some(isUpkeep);
}

export const ANALYTICS_HOST =
  /(^|\.)(google-analytics\.com|analytics\.google\.com|googletagmanager\.com|doubleclick\.net|googlesyndication\.com|segment\.io|api(-js)?\.mixpanel\.com|api2?\.amplitude\.com|i\.posthog\.com|hotjar\.io|clarity\.ms|ingest(\.\w+)?\.sentry\.io|nr-data\.net|browser-intake-[\w-]+\.(com|eu)|cloudflareinsights\.com|scorecardresearch\.com|omtrdc\.net|mc\.yandex\.\w+|hm\.baidu\.com)$/;
