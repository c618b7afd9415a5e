/** The first words of a table's last row, where that adds up the others. */
export const TOTAL_LABEL =
  /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale?|итого|合计|总计|合計|합계)\s*[:：]?$/i;
