// What a backup's settings would do to those here.
import { type SettingChange, type SettingName, settingNameSchema } from '../../protocol/history';
import { type Settings, settingsSchema } from '../../protocol/settings';

const MODES_LOOSEST_FIRST = ['normal', 'ask', 'read-only'];

/** Limits and guardrails are chosen one by one. */
const flatten = (settings: Settings) => ({ ...settings, ...settings.limits, ...settings.guardrails });
type Flat = ReturnType<typeof flatten>;

const DEFAULTS = flatten(settingsSchema.parse({}));

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
const joined = (one: string[], other: string[]) => [...new Set([...one, ...other])];
const joinedById = <Item extends { id: string }>(one: Item[], other: Item[]) => [
  ...one,
  ...other.filter(({ id }) => !one.some((item) => item.id === id)),
];

/** The settings if every change were taken. No list loses an entry. */
function offeredBy(saved: Settings, here: Settings): Flat {
  return {
    ...flatten(saved),
    activeProfile: saved.activeProfile ?? here.activeProfile,
    profiles: joinedById(here.profiles, saved.profiles),
    memories: joinedById(here.memories, saved.memories),
    grantedSites: joined(here.grantedSites, saved.grantedSites),
    blockedSites: joined(here.blockedSites, saved.blockedSites),
    readingEndpoints: joined(here.readingEndpoints, saved.readingEndpoints),
    blockedPatterns: joined(here.guardrails.blockedPatterns, saved.guardrails.blockedPatterns),
  };
}

/** Models, memories and blocks are always added. Of the rest, only `taken` change. */
export function mergeSettings(here: Settings, saved: Settings, taken: SettingName[]): Settings {
  const before = flatten(here);
  const kept = settingNameSchema.options.filter((name) => !taken.includes(name));
  const merged = { ...offeredBy(saved, here), ...Object.fromEntries(kept.map((name) => [name, before[name]])) };
  // Each schema picks its own keys.
  return settingsSchema.parse({ ...merged, limits: merged, guardrails: merged });
}

export function compareSettings(here: Settings, saved: Settings, hasConversations: boolean): SettingChange[] {
  const from = flatten(here);
  const to = offeredBy(saved, here);
  const isDefault = (name: SettingName) => isSame(from[name], DEFAULTS[name]);
  // Setting up a model is the first thing that a new profile asks for.
  const hasBlocks = from.blockedSites.length > 0 || from.blockedPatterns.length > 0;
  const isFresh =
    !hasConversations &&
    !hasBlocks &&
    settingNameSchema.options.every((name) => name === 'activeProfile' || isDefault(name));

  function riskOf(name: SettingName): SettingChange['risk'] {
    if (loosens(name, from, to)) return 'loosens';
    const isKeptShorter = (to.keepDays || Infinity) < (from.keepDays || Infinity);
    if (name === 'keepDays' && isKeptShorter && hasConversations) return 'deletes';
    return isDefault(name) ? undefined : 'replaces';
  }

  return settingNameSchema.options
    .filter((name) => !isSame(from[name], to[name]))
    .map((name) => {
      const risk = riskOf(name);
      return { name, from: from[name], to: to[name], risk, suggested: !risk || (isFresh && risk === 'loosens') };
    });
}

function loosens(name: SettingName, from: Flat, to: Flat): boolean {
  const isGuarded = from.profile !== undefined;
  switch (name) {
    case 'mode':
      return MODES_LOOSEST_FIRST.indexOf(to.mode) < MODES_LOOSEST_FIRST.indexOf(from.mode);
    case 'steps':
    case 'minutes':
    case 'tokens':
    case 'dollars':
    case 'dailyDollars':
      return to[name] > from[name];
    case 'profile':
    case 'checkTask':
    case 'checkActions':
    case 'scope':
      return isGuarded && !to[name];
    // A run uses each of these without asking.
    case 'grantedSites':
    case 'readingEndpoints':
    case 'searchUrl':
      return true;
    case 'activeProfile':
    case 'instructions':
    case 'keepDays':
      return false;
  }
}
