import { strToU8, zipSync } from 'fflate';

/** Some paragraphs, then a table of one row. */
export function makeDocx(paragraphs = ['Dear Ada,'], cells = ['City', 'Zürich'], sellers = []) {
  const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const row = cells.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join('');
  const merged = (text, how) => `<w:tc><w:tcPr><w:vMerge w:val="${how}"/></w:tcPr>${paragraph(text)}</w:tc>`;
  const team = sellers.map(
    (name, line) =>
      `<w:tr>${line ? merged('', 'continue') : merged('Sales', 'restart')}<w:tc>${paragraph(name)}</w:tc></w:tr>`,
  );
  const body = `<w:body>${paragraphs.map(paragraph).join('')}<w:tbl><w:tr>${row}</w:tr>${team.join('')}</w:tbl></w:body>`;
  const xml = `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${body}</w:document>`;
  const footer = xml.replace(body, paragraph('Account 5512')).replaceAll('w:document', 'w:ftr');
  return zipSync({ 'word/document.xml': strToU8(xml), 'word/footer1.xml': strToU8(footer) });
}

/** A footnote mark, Chinese in a font that is not embedded, a filled field and a link; then a scan with a stamp. */
export function makeOddPdf() {
  const stream = (text, keys = '') => `<< ${keys} /Length ${text.length} >>\nstream\n${text}\nendstream`;
  const resources = '/Resources << /Font << /F1 5 0 R /F2 6 0 R >> /XObject << /Scan 11 0 R >> >>';
  const page = `/Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] ${resources}`;
  const descriptor = '/FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >>';
  const system = '/CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >>';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R /AcroForm << /Fields [9 0 R] >> >>',
    '<< /Type /Pages /Count 2 /Kids [3 0 R 4 0 R] >>',
    `<< ${page} /Contents 7 0 R /Annots [9 0 R 10 0 R] >>`,
    `<< ${page} /Contents 8 0 R >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [
      << /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light ${system} ${descriptor} >>] >>`,
    stream(`BT /F1 12 Tf 72 720 Td (83,190,556) Tj /F1 8 Tf 4 Ts (2) Tj 0 Ts /F2 12 Tf 0 -20 Td <4F60597D> Tj
      /F1 12 Tf 0 -20 Td (Owner) Tj 0 -20 Td (Terms) Tj ET`),
    stream('q 612 0 0 792 0 0 cm /Scan Do Q BT /F1 8 Tf 9 9 Td (Received) Tj ET'),
    '<< /Type /Annot /Subtype /Widget /FT /Tx /T (Owner) /V (Ada) /Rect [120 676 300 692] >>',
    '<< /Type /Annot /Subtype /Link /Rect [72 656 110 672] /A << /S /URI /URI (https://example.com/t) >> >>',
    stream('x', '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8'),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`);
}
