import type { Vocabulary } from './vocabulary';

/** The commonest commands in Italian, Dutch, Polish, Czech, Swedish, Turkish, Ukrainian, Indonesian and Vietnamese. */
export const others: Partial<Vocabulary> = {
  delete: `rimuovi, svuota, verwijder, verwijderen, usuń, smazat, odstranit, radera, ta bort, sil, видалити, hapus, xóa`,
  pay: `paga, acquista, betalen, kopen, zapłać, kup teraz, zaplatit, koupit, betala, satın al, сплатити, купити, bayar,
    thanh toán`,
  send: 'invia, verzenden, versturen, wyślij, odeslat, skicka, gönder, надіслати, kirim',
  publish: 'pubblica, publiceren, opublikuj, publicera, yayınla, опублікувати',
  submit: 'salva, opslaan, zapisz, uložit, spara, kaydet, зберегти, simpan',
  dismiss: 'annulla, chiudi, annuleren, sluiten, nee, anuluj, nie, zrušit, avbryt, nej, iptal, скасувати, batal, hủy',
  browse:
    'cerca, zoeken, szukaj, hledat, sök, пошук, cari, tìm kiếm, tra cứu, anteprima, podgląd, náhled, förhandsgranska, önizleme, pratinjau',
  look: 'mostra altri, carica altri, calcola, meer laden, toon meer, bereken*, pokaż więcej, oblicz, visa fler, søg, søk, hae, ara, filtrele',
  advance: 'avanti, successiva, volgende, vorige, dalej, następna, další, nästa, næste, sonraki',
  personal: 'bozza, carrello, concept, winkelwagen, koszyk*, varukorg*, sepet*',
  show: `mostra, visualizza, toon, tonen, weergeven, pokaż, wyświetl, zobrazit, visa, vis, näytä, göster, listele,
    sorgula, показати, tampilkan, xem`,
  shape: 'per pagina, na stronie, na stronę, per sida',
  edit: 'modifica, bewerken, edytuj, upravit, redigera, düzenle',
  draft: `salva bozza, salva come bozza, concept opslaan, opslaan als concept, zapisz szkic, zapisz wersję roboczą,
    spara utkast, taslağı kaydet, simpan draf`,
  keep: `al carrello, ai preferiti, come letto, come letti, in winkelwagen, in winkelmand*, aan winkelwagen,
    als gelezen, do koszyka, do ulubionych, jako przeczytane, do košíku, i varukorg*, i kundvagn*, i kurv*, som läst,
    sepete ekle, до кошика, ke keranjang, vào giỏ`,
  appearance: 'tema scuro, lingua, donkere modus, taal, tryb ciemny, język, jazyk, språk, dil',
  acknowledge: 'ho capito, begrepen, rozumiem, rozumím, jag förstår, anladım',
};
