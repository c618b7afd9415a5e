import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { seededDigits, withCheckDigit } from '../../support/long-numbers.js';

const digits = seededDigits(7);
const cardLike = () => withCheckDigit(`4${digits(14)}`);
const grouped = (number) => number.replace(/\d{4}(?=\d)/g, '$& ');
const failing = () => cardLike().replace(/\d$/, (last) => (Number(last) + 1) % 10);

/** § stands for a number with a card's shape, and ¶ for one that is also in a card's groups. */
const IDS = [
  '<p>Your parcel <b>§</b> is on its way',
  '<p>Order <a href="/x">§</a>',
  '<p>Tracking number ¶',
  '<p>Parcel <b>¶</b>',
  '<p><button aria-label="Cancel order §">Cancel</button>',
  '<div><template shadowrootmode=open><dl><dt>Permit<dd>§</dl></template></div>',
  '<table><thead><tr><td>Day<td>Claim<tbody><tr><td>Monday<td>§</table>',
  '<dl><dt>Meter<dd>§</dl>',
  '<div><div>Serial number</div><div>§</div></div>',
  '<p><label>Licence <input value="§"></label>',
  '<p><input name="tracking_no" value="§">',
  '<p><label>Library card number <input value="§"></label>',
  '<p><label>Shipment <select><option>§</select></label>',
  '<table><tr><th>Paid by<th>Policy<tr><td>Visa<td>§</table>',
  '<table><tr><th colspan=2>Buyer<th>Order<tr><td>Ann<td>Lee<td><a href="/x">§</a></table>',
  '<table><tr><th>Voucher<td>§<tr><th>State<td>Open</table>',
  '<table><tr><td>Invoice<td>§</table>',
  '<table><tr><th>What<th>Value<tr><th>IMEI<td>§</table>',
  '<table><tr><th>Item<th>Lot<tr><td>Bolt<td><input value="§"></table>',
  `<ul><li>${failing()}<li>§<li>${failing()}<li>${failing()}</ul>`,
  `<div role=grid><div role=row style="display: flex"><b role=columnheader style="width: 200px">Asset</b></div>
    <div role=row style="display: flex"><span role=gridcell style="width: 200px">§</span></div></div>`,
];
const CARDS = [
  '<p>§',
  '<h2>Your order</h2><p>¶',
  '<ul><li><h3>Your order</h3><p>¶</p><button>Edit</button></ul>',
  '<table><tr><th>Kind<th>Card<th><tr><td>Standing order<td>§<td><button>Edit</button></table>',
  '<table><tr><th>Kind<th>Number<tr><td>Standing order<td>§</table>',
  '<div><template shadowrootmode=open><dl><dt>Card<dd>§</dl></template></div>',
  '<p>We paid for the order with §',
  '<dl><dt>Card<dd>§</dl>',
  '<dl><dt>Personal<dd>¶</dl>',
  '<p><input value="§">',
  '<p><input name="field7" aria-label="Number" value="§">',
  '<p><label>Reference <input value="¶"></label>',
  '<p><label>Kaartnummer <input value="§"></label>',
  '<p><label>Wishes <textarea>Please charge §</textarea></label>',
  '<table><tr><th>Holder<th>Number<th>Expires<tr><td>Ann<td>§<td>12/29<tr><td>Bo<td>¶<td>01/30</table>',
  '<table><tr><th>Order<th>Card<tr><td>17<td>§</table>',
  '<table><tr><th colspan=2>Your order<tr><td>Ann<td>§</table>',
  '<table><tr><th>Home<th>Work<tr><th>Card<td>§</table>',
  '<dl><dt>Backup<dd>§</dl>',
  '<dl><dt>Ann Lee<dd>§<dt>Until<dd>12/29</dl>',
  '<h2>Ways of payment</h2><dl><dt>Groceries<dd>§</dl><h2>More</h2>',
  '<table><caption>Saved cards</caption><tr><th>Holder<th>Personal<tr><td>Ann<td>§</table>',
];

inEachBrowser('long numbers', (errand) => {
  /** The settings whose numbers the model can read. */
  async function readable(settings) {
    const numbers = settings.map(() => [cardLike(), grouped(cardLike())]);
    const parts = settings.map((html, index) => html.replace('§', numbers[index][0]).replace('¶', numbers[index][1]));
    const site = await errand.serve(parts.map((part) => `<section>${part}</section><button>Next</button>`).join(''));
    const run = await errand.start(site.url());
    await run.call('read_page', { scope: 'page' });
    await run.call('find', { text: 'Edit' });
    return settings.filter((_, index) => numbers[index].some((number) => run.request.text.includes(number)));
  }

  test('an id is read, whatever tells that it is one', async () => expect(await readable(IDS)).toEqual(IDS));

  test('a card is not', async () => expect(await readable(CARDS)).toEqual([]));

  test('an id is found, typed, read back and shown on a card', async () => {
    const [order, meter, card] = [cardLike(), cardLike(), cardLike()];
    const site =
      await errand.serve(`<table><tr><th>Order<th>Card<th><tr><td>${order}<td>${card}<td><button>Open</button></table>
      <form method=post action=/save><label>Meter <input name=m onchange="value += ' '"></label>
      <label>IMEI <input name=i></label><button>Send</button></form>`);
    const run = await errand.start(site.url(`/?n=${card}`));
    expect(await run.call('find', { text: order })).toContain(`in "${order} •••• Open"`);
    const fields = [
      { ref: run.ref('textbox', 'Meter'), value: meter },
      { ref: run.ref('textbox', 'IMEI'), value: '356938035643809' },
    ];
    expect(await run.call('fill', { fields })).toContain(`now holds "${meter}`);
    await run.call('click', { ref: run.ref('button', 'Send') });
    expect(JSON.stringify(run.cards)).toContain(meter);
    await run.approve();
    expect(site.writes[0].body).toBe(`m=${meter}+&i=356938035643809`);
  });

  test('a code is masked where the page repeats it, and not inside other numbers', async () => {
    const site = await errand.serve(`<input autocomplete=one-time-code value=493817>
      <p>You typed 493817. Lot 74938172 weighs 0.493817 kg.`);
    expect((await errand.start(site.url())).view).toContain('You typed ••••. Lot 74938172 weighs 0.493817 kg.');
  });

  test('a saved table keeps every id and decimal, and loses only its secrets', async () => {
    const rows = Array.from({ length: 200 }, (_, index) => [
      cardLike(),
      withCheckDigit(`${2 + (index % 5)}${digits(11 + (index % 7))}`),
      `0.${cardLike()}`,
      cardLike(),
      index < 3 ? grouped(cardLike()) : 'none',
    ]);
    const body = rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('');
    const site = await errand.serve(`<table><tr><th>Order ID<th>Batch<th>Rate<th>Value<th>Card${body}</table>`);
    const run = await errand.start(site.url());
    await run.call('save_file', { name: 'orders.csv', ref: run.ref('table') });
    const [{ id }] = run.eventsOf('call_result').at(-1).files;
    const { base64 } = await errand.command('getBlob', { id });
    const saved = Buffer.from(base64, 'base64').toString().trim().split('\r\n').slice(1);
    expect(saved).toEqual(rows.map((cells, index) => (index < 3 ? cells.with(4, '••••') : cells).join()));
  });
});
