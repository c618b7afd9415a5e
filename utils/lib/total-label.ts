/** What a row that adds up others is called. None of these is a person's name. */
export const TOTAL_WORDS =
  '(?:(?:grand|sub|sous) ?-?)?totals?|sum|(?:gesamt|zwischen|end)?summe|gesamt(?:ergebnis|betrag)?|insgesamt|' +
  'total g[eé]n[eé]ral|totaux|totale|totales|totais|(?:eind|sub)?totaal|totalt|i alt|razem|celkem|toplam|' +
  'yhteens[aä]|итого|всего|合计|合計|总计|總計|総計|小计|小計|汇总|합계|총계|소계';

export const TOTAL_LABEL = new RegExp(`^(?:${TOTAL_WORDS})\\s*[:：]?$`, 'i');
