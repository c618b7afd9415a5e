import type { Vocabulary } from './vocabulary';

export const german: Vocabulary = {
  delete: `löschen, loeschen, entfernen, verwerfen, leeren, vernichten, archivieren, deinstallieren,
    in den papierkorb, stornieren, abbestellen, überschreiben, werkseinstellungen`,
  pay: `kaufen, bezahlen, jetzt zahlen, bestellen, zahlungspflichtig, kostenpflichtig, bestellung abschicken,
    bestellung abschließen, bestellung aufgeben, zahlung bestätigen, überweisen, spenden, buchen, erstatten, bieten`,
  send: 'senden, absenden, versenden, abschicken, verschicken, einladen, melden, abonnieren',
  publish: 'veröffentlichen, posten, teilen, hochladen, freigeben, genehmigen',
  account: `abmelden, ausloggen, kündigen, deaktivieren, konto schließen, passwort ändern, passwort zurücksetzen,
    kennwort ändern, widerrufen, entziehen, autorisieren, sperren, blockieren`,
  submit: 'speichern, übermitteln, ausführen, bestätigen',
  stored: 'verlauf, suchverlauf, gespeichert*',
  mild: 'teilen, weiterleiten, einladen, hochladen, melden',
  bin: 'papierkorb, archiv',
  folder: 'entwürfe, gesendet',
  consent: 'akzeptieren, ablehnen, zulassen, erlauben, speichern, bestätigen',
  affirm: 'ja, bestätigen, weiter, fortfahren, einverstanden, akzeptieren',
  dismiss: 'abbrechen, schließen, nein, zurück, später, nicht jetzt',
  defuse: 'nicht löschen, nicht senden, nicht speichern, behalten, wie, warum, hilfe, erfahren, anzeigen, ansehen',
  browse: 'suche*, filter*, sortier*, vorschau, auswahl, mehr laden, herunterladen, exportieren',
  warning: 'sind sie sicher, bist du sicher, wirklich, nicht rückgängig, unwiderruflich, endgültig, dauerhaft',
  sensitive: 'konto*, benutzer*, passwort, kennwort, berechtigung*, zugriff, abo, abonnement, bestellung*, zahlung*',
};
