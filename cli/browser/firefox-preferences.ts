import type { EngineOptions } from './engine';

export const EXTENSION_ID = 'errand@errand.invalid';

const PREFERENCES = {
  // The set that Firefox applies under a driver turns off popup blocking and more that a user's browser has.
  'remote.prefs.recommended': false,

  // A temporary add-on is uninstalled at exit. A lasting profile must keep its settings and history.
  'extensions.webextensions.keepStorageOnUninstall': true,
  'extensions.webextensions.keepUuidOnUninstall': true,

  // No first-run pages or questions.
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'browser.warnOnQuit': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'security.sandbox.warn_unprivileged_namespaces': false,
  'termsofuse.bypassNotification': true,
  'toolkit.startup.max_resumed_crashes': -1,

  // No traffic of the browser's own.
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtab.preload': false,
  'browser.region.network.url': '',
  'datareporting.healthreport.uploadEnabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

export function preferencesFor({ loopbackNames }: EngineOptions): Record<string, string | number | boolean> {
  const offline = loopbackNames && {
    'network.dns.disabled': true,
    'network.dns.localDomains': loopbackNames.join(','),
    'network.proxy.type': 0,
  };
  return { ...PREFERENCES, ...offline };
}
