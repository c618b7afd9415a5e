import { expect, test, vi } from 'vitest';
import { maskCardNumbers } from '../../../utils/safety/secrets/card-numbers';
import { MASK } from '../../../utils/safety/secrets/recognise';
import { isAboutOtherThings, kindNamedBy } from '../../../utils/safety/vocabulary/numbers';
import { seededDigits, withCheckDigit } from '../../support/long-numbers.js';

const CARDS = [
  '4111111111111111',
  '4242 4242 4242 4242',
  '5555-5555-5555-4444',
  '2223003122003222',
  '378282246310005',
  '3782 822463 10005',
  '6011.1111.1111.1117',
  '3056 930902 5904',
  '3566002020360505',
  '6200000000000005',
  '6205500000000000004',
  '4111 1111 1111 1111 123',
  '4111+1111+1111+1111',
  '4111%201111%201111%201111',
];
const ID = withCheckDigit('453201511283036');
const put = (setting, number) => setting.replaceAll('§', number);

const NAMED_CARDS = [
  'Card §, thanks',
  'Pay with §',
  'Pay the order with my Visa §.',
  'Order 77, card number: §',
  'Card id §',
  'Visa-§',
  '/pay?order=7&cc=§&x=1',
  '/pay?note=card%20§',
  '{"cardNumber":"§"}',
  '我的卡号是§。',
  'カード番号：§',
  '카드 번호 §',
  'Número de tarjeta §',
  'Kreditkartennummer §',
  'Номер карты §',
];
test.each(NAMED_CARDS)('a card is masked, presumed or not, in %s', (setting) => {
  for (const card of CARDS) {
    for (const presume of [true, false])
      expect(maskCardNumbers(put(setting, card), { presume })).toBe(put(setting, MASK));
  }
});

test.each([
  '§',
  'Place the order using §',
  'Order 1234 § 12/29',
  'Finish my order. §',
  'Finish my order, §, exp 12/29',
  'Ann,7,§,12/29',
  '§/12/29',
  '5000 §',
  '§ §',
  '"Ann\\n§"',
  '/pay?n=§',
  'Visa | §',
  '[1] button "Card" [2] textbox "Meter" value="§"',
])('a card is only presumed in %s', (setting) => {
  for (const card of CARDS) {
    const text = put(setting, card);
    expect(maskCardNumbers(text)).toBe(put(setting, MASK));
    expect(maskCardNumbers(text, { presume: false })).toBe(text);
  }
});

test.each([
  'Track parcel §',
  'Track parcels §, § and §',
  'The order number is §.',
  'Order no. §',
  'Order #§',
  'Tracking numbers:\n§\n§',
  'Paid by card, order §',
  'Payment reference: §',
  'SIM card §',
  'Library card number §',
  '/orders/§',
  '/cards?trackingId=§',
  '订单号§',
  '注文番号は§',
  'Sendungsnummer §',
  'Numéro de commande : §',
  'Номер заказа §',
  '0.§',
  '12,§ kg',
  '§.25',
  'AB§',
  '§f',
  'XK-§',
  '77-§',
  '§123',
])('an id is kept in %s', (setting) => expect(maskCardNumbers(put(setting, ID))).toBe(put(setting, ID)));

test.each([
  '4111 1111 1111 1112',
  '1766642586000',
  '2020 2021 2022 2023',
  '356938035643809',
  '490154203237518',
  '4222222222222',
  'DE89 4111 1111 1111 1111 00',
])('%s alone is kept', (number) => expect(maskCardNumbers(number)).toBe(number));

test('a heading does not name a grouped number below it', () =>
  expect(maskCardNumbers(`Your order\n${CARDS[1]}`)).toBe(`Your order\n${MASK}`));

test('a card of a barcode’s length is masked where it is called one', () =>
  expect(maskCardNumbers('Visa 4222222222222')).toBe(`Visa ${MASK}`));

test('no random id or decimal is altered, even one that passes the check', () => {
  const digits = seededDigits(1);
  const names = ['Order ID', 'Tracking number', 'IMEI', 'Serial no.', 'Invoice', 'Reference', 'Barcode', 'Amount'];
  let cardLike = 0;
  for (let index = 0; index < 800; index++) {
    const id = withCheckDigit(digits(12 + (index % 7)));
    if (maskCardNumbers(id) !== id) cardLike++;
    for (const text of [`${names[index % 8]}: ${id}`, `${digits(2)}.${id}`, `${id}.${digits(2)}`]) {
      expect(maskCardNumbers(text)).toBe(text);
    }
  }
  expect(cardLike).toBeGreaterThan(50);
});

test('the page is asked only about a candidate that the text does not call a card', () => {
  const lookUp = vi.fn(() => 'other');
  expect(maskCardNumbers(`1766642586000, card ${CARDS[0]}\nthen ${ID}`, { lookUp })).toContain(`${MASK}\nthen ${ID}`);
  expect(lookUp).toHaveBeenCalledOnce();
});

test.each([
  ['Payment method', 'card', false],
  ['Numer karty', 'card', false],
  ['Card for this order', undefined, false],
  ['Your account number', undefined, false],
  ['Meter', undefined, true],
  ['Payment ID', 'other', true],
])('the label %s names %s', (label, kind, isOther) =>
  expect([kindNamedBy(label), isAboutOtherThings(label)]).toEqual([kind, isOther]),
);

test('a card is masked before a sum of three digits', () => {
  expect(maskCardNumbers('Visa 4111 1111 1111 1111 120.00')).toBe(`Visa ${MASK} 120.00`);
});
