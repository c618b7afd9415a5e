import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { makePdf } from './make-pdf.js';

const TABLE = `<table><tr><th>Name<th>Note<th>Sum
  <tr><td rowspan="2">Zoë<td>=HYPERLINK("x")<td>-5
  <tr><td>a, "b"<span hidden>unseen</span><td><input type="password" value="marker-cell">
  <tr hidden><td>Filtered<td><td></table><div style="height: 2000px"></div><button>Other</button>`;

const DRAWING = `<body style="margin: 0"><canvas width="200" height="100" style="display: block; background: #00f"></canvas>
  <input aria-label="Password" value="marker-shown" style="display: block; width: 200px; height: 94px">
  <iframe style="display: block; border: 0" srcdoc="<p style='margin: 0; height: 100px'>4111 1111 1111 1111</p>"></iframe>`;

const pdfRoute = (bytes) => (request, response) => {
  if (request.headers.cookie !== 'session=1') return 'Please log in.';
  response.setHeader('content-type', 'application/pdf').setHeader('cache-control', 'no-store');
  return bytes;
};

inEachBrowser('files and pictures', (errand) => {
  /** Runs `read` on the blob that the last result holds. */
  function withBlob(run, kind, read) {
    const [{ id }] = run.eventsOf('call_result').at(-1)[kind];
    return errand.command('getBlob', { id }).then(read);
  }

  test('a PDF behind a login is read and searched as text', async () => {
    const site = await errand.serve({
      '/': '<script>document.cookie = "session=1"</script>Home',
      '/invoice': pdfRoute(makePdf([['Invoice 77', 'Card 4111 1111 1111 1111'], ['Total due: 42 euros']])),
      '/broken': pdfRoute(Buffer.from('%PDF-1.4 and nothing else')),
    });
    const run = await errand.start(site.url('/'));
    expect(await run.call('navigate', { to: site.url('/invoice') })).toContain(
      '## Page 1 of 2\nInvoice 77\nCard ••••\n## Page 2 of 2\nTotal due: 42 euros',
    );
    expect(await run.call('find', { text: 'TOTAL DUE' })).toContain('Page 2: Total due: 42 euros');
    await run.call('navigate', { to: site.url('/broken') });
    expect(await run.call('read_page', {})).toContain('This PDF cannot be read. It is damaged');
  });

  test('a table is exported without passing through the model', async () => {
    const run = await errand.start((await errand.serve(TABLE)).url('/'));
    const result = await run.call('save_file', { name: '../people.csv', ref: run.ref('table') });
    expect(result).toMatch(/^The user now has people.csv: 3 rows, any header included, of 3 columns.*was masked: 1\./);
    expect(await withBlob(run, 'files', ({ base64 }) => Buffer.from(base64, 'base64').toString())).toBe(
      `\ufeffName,Note,Sum\r\nZoë,"'=HYPERLINK(""x"")",-5\r\nZoë,"a, ""b""",••••\r\n`,
    );
    await run.call('find', { text: 'Other' });
    expect(await run.call('save_file', { name: 'a.csv', ref: run.ref('button') })).toContain('not a table');
    expect(await run.call('save_file', { name: 'a.exe', content: 'x' })).toContain('must end in');
    expect(await run.call('save_file', { name: 'a.md' })).toContain('either content or');
  });

  test('a screenshot is in CSS pixels, hides secrets, and is only ever of the task tab', async () => {
    await errand.profile({ seesImages: true });
    const run = await errand.start((await errand.serve(DRAWING)).url('/'));
    const size = await run.page.evaluate(() => [innerWidth, innerHeight]);
    const look = async ({ base64 }) => {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const colourAt = (x, y) =>
        [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)].map((value) => Math.round(value / 255)).join('');
      const [canvas, label, password, card, page] = [
        [100, 50],
        [1, 7],
        [150, 150],
        [200, 250],
        [600, 50],
      ].map(([x, y]) => colourAt(x, y));
      return { size: [image.width, image.height], canvas, label, password, card, page };
    };
    const expected = {
      size,
      canvas: '001',
      label: expect.stringMatching(/^10/),
      password: '000',
      card: '000',
      page: '111',
    };
    const lookAtLast = () => withBlob(run, 'images', (blob) => errand.evaluate(look, blob));

    await run.call('screenshot', {});
    expect(await lookAtLast()).toEqual(expected);
    expect(run.request.text).toContain('<image_url>');

    await errand.open('data:text/html,<body style="background: red">');
    const result = await run.call('screenshot', {});
    if (errand.name === 'firefox') expect(await lookAtLast()).toEqual(expected);
    else expect(result).toContain('Chrome cannot capture a tab that is not showing');
  });
});
