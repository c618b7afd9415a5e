// What the words around a long number say that it is. Runs in pages too, so it uses no library.
import { anyPhrase, phraseSource, toWords } from './words';

/** A payment card's number, or that of something else: an order, a parcel, a device. */
export type NumberKind = 'card' | 'other';

const CARD = phraseSource(
  'card,cards,cardn*,cardholder,creditcard*,debitcard*,cc,ccn,ccnum*,pan,visa,mastercard,amex,american express,maestro,jcb,diners,unionpay,pay with,paid with,payment method*,卡号,卡號,信用卡,银行卡,銀行卡,借记卡,カード,카드,tarjeta*,cartão,cartões,carte,cartes,carta,karte*,kreditkarte*,karty,kaart*,kortnummer,карта,карты,карту,карте,картой',
);
const OTHER_CARD = phraseSource(
  'library card,sim card,loyalty card,member card,membership card,id card,identity card,student card,insurance card,health card,rewards card,sim 卡,会员卡,sim カード,tarjeta sim,carte sim,sim karte,сим карты',
);
const OTHER = phraseSource(
  'id,ids,uid,identifier*,order,orders,track,tracking,parcel*,package*,shipment*,consignment*,waybill*,awb,imei*,iccid,device*,serial*,invoice*,receipt*,ref,reference*,transaction*,ticket*,booking*,barcode*,ean,gtin,sku,isbn,iban,amount,total,订单,訂單,单号,單號,运单,快递,序列号,编号,发票,注文,追跡,伝票,シリアル,주문,운송장,송장,일련,pedido*,seguimiento,rastreio,rastreamento,paquete*,encomenda*,factura*,fatura*,referencia,serie,commande*,suivi,colis,facture*,bestell*,auftrag*,sendung*,paket*,rechnung*,serien*,referenz*,заказ*,трек*,посылк*,отправлени*,серийн*,накладн*',
);
const NUMBER = 'number,numbers,no,nr,num,n,número,nummer,номер,号码,號碼,号,號,番号,번호';
/** What may stand between a name and its number, as in "the order number is". */
const LINK = phraseSource(`${NUMBER},code,is,are,was,and,or,ist,es,est,是,为,は,는`);
/** Labels that a card number may well stand under. */
const VAGUE = new RegExp(
  phraseSource(
    `${NUMBER},value,field,input,text,data,detail*,info*,note*,comment*,message*,description,name,search,account*,pay*,billing,method,default,primary,saved,digits,long,on file,personal,private,business,work,corporate,company,family,joint,travel,backup,spare,main,secondary,other,new,old,wallet,bank,debit,credit,prepaid,virtual,charge*,funding,source,expense*,privat*,gesch*,empresa,pessoal,personnel*,your,my,the,enter,here,required,optional,konto*,zahlung*,cuenta,pago,conta,pagamento,compte,paiement,valor,valeur,wert,счет*,оплат*,账号,帐号,账户,支付,备注,支払,결제`,
  ),
  'g',
);

/** What is printed on a card beside its number: a security code, or an expiry as month and year. */
const CARD_DETAIL =
  /\b(?:cv[vc]2?|csc|security code|valid thru|mm ?\/ ?yy)|(?<![\d/])(?:0[1-9]|1[0-2]) ?\/ ?(?:20)?[2-4]\d(?![\d/])/i;

const NAMES_CARD = new RegExp(CARD);
const PAYING = anyPhrase('payment*,billing,wallet,checkout,zahlung*,pago,pagamento,paiement,оплат*,支付,支払,결제');
const NAMES_OTHER = new RegExp(OTHER);
const OTHER_CARDS = new RegExp(OTHER_CARD, 'g');
const ENDS_IN_OTHER = new RegExp(`(?<!${CARD} ?)${OTHER}(?: ?${LINK})*$`);
/** What ends a clause or a cell, which the dot of "no." does not. */
const BREAKS = /[,;!|，。](?!\S)|(?<!\b(?:no|nr|num|ref))\.\s/gi;
const NEAR = { words: 4, letters: 30 };

export const namesOtherCard = (words: string): boolean => words.search(OTHER_CARDS) >= 0;

export const showsCardDetail = (text: string): boolean => CARD_DETAIL.test(text);

/** A library card's number is an id like any other. */
const wordsOf = (text: string) => toWords(text).replace(OTHER_CARDS, 'id');

/** What a label, a header or a parameter's name says outright. "Card for this order" says both, and so nothing. */
export function kindNamedBy(label: string): NumberKind | undefined {
  const words = wordsOf(label);
  const isCard = NAMES_CARD.test(words);
  if (isCard === NAMES_OTHER.test(words)) return undefined;
  return isCard ? 'card' : 'other';
}

/** Whether a heading is about cards, or about paying. */
export const isAboutPaying = (heading: string): boolean =>
  NAMES_CARD.test(wordsOf(heading)) || PAYING.test(toWords(heading));

/** Whether a label is about something in particular, and that is not a card: "Meter", but not "Your number". */
export function isAboutOtherThings(label: string): boolean {
  const words = wordsOf(label);
  return !NAMES_CARD.test(words) && /\p{L}{2}/u.test(words.replace(VAGUE, ''));
}

/**
 * What the text before a number says. Another thing's name must lead right up to it, since "pay the order with…" is
 * about a card. A card's name counts within a few words, but not from another line, cell or control.
 */
export function kindAfter(lead: string): NumberKind | undefined {
  if (ENDS_IN_OTHER.test(wordsOf(lead.replace(BREAKS, ' then ')))) return 'other';
  const phrase = lead.split(/[\n|]|\[[\w.-]+\] /).at(-1) ?? '';
  const near = wordsOf(phrase).split(' ').slice(-NEAR.words).join(' ').slice(-NEAR.letters);
  return NAMES_CARD.test(near) ? 'card' : undefined;
}
