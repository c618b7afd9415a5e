// Takes a request out of its framework's envelope. Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { toWords } from '../vocabulary/words';
import { fieldsOf, queryOf } from './body';
import { WRITES } from './words';

/** What a request asks for, whatever protocol carries it. */
export interface Payload {
  /** The procedures that it names, such as `user.get`. */
  operations: string[];
  /** What it gives them, without the protocol's own fields. */
  args: Field[];
  /** Every action of the page goes to one address, which therefore says nothing of this one. */
  sharesAddress?: boolean;
}

const COMMAND_HEADERS = ['x-amz-target', 'soapaction'];
/** Fields that name a procedure: at the top, in a batch, or in a list of calls. */
const COMMAND_FIELD =
  /^((\d+|params|(.*\.)?(calls|commands|actions|operations|ops|requests)\.\d+(\.params)?|updates\.\d+\.payload)\.)?_?(action|act|do|op|operation|op(eration)?_?name|cmd|command|call|meth|(called)?method|method_?name|intent|func|function|fn|handler|procedure|descriptor|aktion|accion|acao|[\w-]*ajax)$/i;
/** State and proofs that a framework sends with every request: Web Forms, Faces, Livewire, React, Aura, JMAP and more. */
const PROTOCOL_FIELD =
  /^(__[A-Z]+\d*$|__RequestVerificationToken|_locale$|(javax|jakarta)\.faces\.|\$ACTION_|(\d+\.)?(jsonrpc|extensions\.)|fingerprint\.|serverMemo\.|aura\.|using\.\d+$|methodCalls\.\d+\.2$)|^components\.\d+\.(snapshot|calls\.\d+\.path)$|ScriptManager/;
const PAGE_STATE =
  /^__VIEWSTATE$|\.faces\.ViewState$|^\$ACTION_|^components\.0\.snapshot$|^serverMemo\.|^changedPropIds\.|^__CALLBACKID$|^ICStateNum$/;
/** A postback names the control that caused it, and a grid adds a command such as `Page$2`. */
const POSTBACK_SOURCE = /^(__EVENTTARGET|(javax|jakarta)\.faces\.source|_triggering_element_name)$/;
/** A Faces component says what it wants in an event, or in a field such as `table_pagination`. */
const FACES_VIEWING =
  /\.faces\.behavior\.event=(page|sort|filter|tabChange|rowToggle|expand|collapse|query)$|_(pagination|sorting|filtering|scrolling|rowExpansion|contentLoad)=true$/;
/** Livewire calls whose first parameter names what is really meant. */
const RELAY = /^(__dispatch|\$toggle|mount\w*Action)$/;
/** A queue of changes that is sent as one batch names each by its type. */
const QUEUED_COMMAND = /(^|\.)(ops|operations|commands|mutations|changes|actions|queue)\.\d+\.(type|kind|name)$/;
const JMAP_METHOD = /^methodCalls\.\d+\.0$/;
const GRID_COMMAND = /^([a-z]+)\$/i;
/** The first element in a SOAP body, or XML-RPC's method. */
const XML_PROCEDURE = /<methodName>([^<]*)|<(?:[\w-]+:)?Body\b[^>]{0,500}>\s*<(?:[\w-]+:)?(\w+)/;
/** GWT-RPC lists a version, flags, a count, the module, its policy, the service and then the method. */
const GWT_PROCEDURE = /^\d\|\d\|\d+\|(?:[^|]*\|){3}(\w+)\|/;
/** DWR sends one setting a line. */
const DWR_PROCEDURE = /^callCount=1\s.*?^c0-methodName=(\w+)$/ms;
const LONGEST_NESTED_JSON = 20_000;

export function payloadOf(fields: Field[], headers: Record<string, string> = {}): Payload {
  const own = fields.filter((field) => !PROTOCOL_FIELD.test(field.name) && !isRoute(field)).flatMap(expandJson);
  // JSON-RPC may name one dispatcher, with the procedure among its parameters.
  const isDispatcher = ({ name, value }: Field) =>
    name === 'method' && value === 'call' && own.some((other) => other.name === 'params.method');
  const named = own
    .filter((field) => !isDispatcher(field))
    .flatMap((field) => relayedBy(field, own) || operationIn(field) || []);
  // In `do=media&call=medialist`, the first only names the module.
  const procedures = named.filter(
    (name) => !named.some((other) => other !== name && other.startsWith(name) && !WRITES.test(toWords(name))),
  );
  const inHeaders = COMMAND_HEADERS.flatMap((name) => headers[name] ?? []).map(lastPartOf);
  return {
    operations: [...procedures, ...inHeaders, ...postbackOf(fields)],
    args: own.filter((field) => operationIn(field) === undefined),
    sharesAddress: 'next-action' in headers || fields.some(({ name }) => PAGE_STATE.test(name)),
  };
}

/** A request's route, and the payload of its query and its body together. */
export function partsOfRequest(address: string, body: Field[]): Payload & { route: string[] } {
  const url = new URL(address);
  return { route: routeOf(url), ...payloadOf([...queryOf(url), ...body]) };
}

function operationIn({ name, value }: Field): string | undefined {
  if (name === '_method' && /^(put|patch)$/i.test(value)) return '';
  if (/ajax$/i.test(name) && /^(\d*|true|y)$/i.test(value)) return '';
  if (COMMAND_FIELD.test(name)) return /^(post|\$(set|refresh|commit))$/i.test(value) && name !== 'action' ? '' : value;
  if (QUEUED_COMMAND.test(name)) return value;
  if (JMAP_METHOD.test(name)) return value.replace(/.*\//, '');
  // OData's batch is whole HTTP requests, one in each part.
  if (name === 'body' && value.startsWith('--') && /^GET /m.test(value)) {
    return /^(POST|PUT|PATCH|MERGE|DELETE) /m.test(value) ? 'write' : 'get';
  }
  // A submit button's name, as in do[preview].
  const [, key] = /^(?:do|action)\[(\w+)\]$/.exec(name) ?? [];
  const [, xmlRpc, soap] = (name === 'body' && XML_PROCEDURE.exec(value)) || [];
  const [, gwt] = (name === 'body' && GWT_PROCEDURE.exec(value)) || [];
  const [, dwr] = (name === 'body' && DWR_PROCEDURE.exec(value)) || [];
  return key ?? xmlRpc ?? soap ?? gwt ?? dwr;
}

function relayedBy({ name, value }: Field, fields: Field[]): string | undefined {
  // One dispatcher is given a procedure's name, and its arguments beside that.
  if (name === '0.name' && fields.some((field) => field.name.startsWith('0.args.'))) return value;
  // A message bus is called with a session, an object and the method.
  if (/^(\d+\.)?method$/.test(name) && value === 'call')
    return fields.find((field) => field.name === name.replace(/method$/, 'params.2') && /^[a-z]\w+$/i.test(field.value))
      ?.value;
  if (!name.endsWith('.method') || !RELAY.test(value)) return undefined;
  const meant = fields.find((field) => field.name === name.replace(/method$/, 'params.0'))?.value;
  if (value === '$toggle') return meant && `toggle ${meant}`;
  // An action that has a form is only shown when it is mounted. Any other runs at once.
  return value.startsWith('mount') && /^(edit|create)$/.test(meant ?? '') ? 'view' : meant;
}

function postbackOf(fields: Field[]): string[] {
  const component = fields.find(({ name }) => name.endsWith('.faces.source'))?.value;
  const isViewing = ({ name, value }: Field) => FACES_VIEWING.test(`${name}=${value}`) || name === `${component}_query`;
  if (component && fields.some(isViewing)) return ['view'];
  // Dash names what a callback redraws. A chart is only drawn, unless a button asked for it.
  const isPressed = fields.some(({ value }) => /\bn_(clicks|submit)$/.test(value));
  if (!isPressed && fields.some(({ name, value }) => name === 'output' && value.endsWith('.figure'))) return ['view'];
  const argument = fields.find(({ name }) => name === '__EVENTARGUMENT')?.value ?? '';
  const source = fields.find(({ name }) => POSTBACK_SOURCE.test(name))?.value.replace(/.*[$:]/s, '');
  const command = GRID_COMMAND.exec(argument)?.[1] ?? source;
  // A calendar turns to the month of the day that follows a V.
  if (/^V\d+$/.test(argument)) return ['view'];
  // On a grid's row, these only show the row or its editor.
  if (GRID_COMMAND.test(argument) && /^(Select|Edit|Cancel)$/.test(command ?? '')) return ['view'];
  return command ? [command.replace(/^(btn|lnk|lb|cmd|ib|ddl|txt|chk)(?=[A-Z_])/, '')] : [];
}

/** Forms often carry their real payload as JSON in one field. */
function expandJson(field: Field): Field[] {
  if (!/^(\{"|\[[{"])/.test(field.value) || field.value.length > LONGEST_NESTED_JSON) return [field];
  const inner = fieldsOf(field.value);
  if (inner[0]?.value === field.value) return [field];
  return inner.map(({ name, value }) => ({ name: `${field.name}.${name}`, value }));
}

/** In a procedure's name such as `list.archive`, the verb comes last. */
export const lastPartOf = (command: string): string => command.replace(/.*[./#$]/s, '');

/** Keys that only hold the arguments. */
const WRAPPER =
  /^(\d*|params?|parameters|args|arguments|variables|input|json|data|payload|request|req|components|calls|updates|attributes|ctl\d+|form\d*)$/i;

/** The keys that lead to a field, as words: `components.0.updates.sortBy` gives "sort by". */
export function keysOf({ name }: Field): string[] {
  // Web Forms and Faces put the names of a control's containers before its own.
  const own = name.replace(/^.*[$:](txt|ddl|chk|hdn|hf|cb|tb)?|^\d+_/, '');
  return own
    .split(/[.[\]]/)
    .filter((key) => !WRAPPER.test(key))
    .map(toWords);
}

/** A field's own key, as words. Empty for an argument that is known only by its position. */
export const keyOf = (field: Field): string => keysOf(field).at(-1) ?? '';

/** A site with one script for all its addresses takes the path as a parameter: `index.php?route=cart/add`. */
const isRoute = ({ name, value }: Field): boolean =>
  /^(\w*route|r|rp|p)$/.test(name) && /^[\w/.|-]*\/[\w/.|-]+$/.test(value);

/** A path's segments, as words. */
export function segmentsOf(url: URL): string[] {
  const route = /(\/|\.php)$/.test(url.pathname) ? queryOf(url).find(isRoute) : undefined;
  const path = route?.value ?? url.pathname;
  const segments = path.replace(/\.(php|aspx?|ashx|jsp|xhtml|html?|cgi|do|action|js|json|gif)$/i, '').split('/');
  return segments.map(toWords).filter(Boolean);
}

/** The segments that say what is asked for. A record's id follows its collection, so a leading number is a version or a tenant. */
export const routeOf = (url: URL): string[] =>
  segmentsOf(url).filter((segment, at) => at > 0 || !/^\d+$/.test(segment));

/** Whether a segment is a record's id, and not a word or a version. */
export const isId = (segment: string): boolean =>
  /\d/.test(segment) && !/^(v ?\d+( \d+| ?(alpha|beta|internal)\d*)?|\w+ v\d|i18n)$/.test(segment);
