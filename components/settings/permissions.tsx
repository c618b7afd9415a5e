import { type MessageKey, t } from '../i18n';

const REASONS: [name: MessageKey, reason: MessageKey][] = [
  ['permissionSites', 'permissionSitesWhy'],
  ['permissionTabs', 'permissionTabsWhy'],
  ['permissionRequests', 'permissionRequestsWhy'],
  ['permissionStorage', 'permissionStorageWhy'],
  ['permissionMenu', 'permissionMenuWhy'],
  ['permissionAlerts', 'permissionAlertsWhy'],
  ['permissionPrograms', 'permissionProgramsWhy'],
];

export function PermissionReasons() {
  return (
    <dl class="stack">
      {REASONS.map(([name, reason]) => (
        <div key={name}>
          <dt>{t(name)}</dt>
          <dd class="hint">{t(reason)}</dd>
        </div>
      ))}
    </dl>
  );
}
