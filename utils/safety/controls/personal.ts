// A write whose address says nothing is private if its control says so, and nothing in it says otherwise.
import type { Field, Move } from '../../protocol/intent';
import { queryOf } from '../requests/body';
import { payloadOf } from '../requests/envelope';
import { hasMutation } from '../requests/graphql';
import { hasGraveSign } from '../requests/private-writes';
import { hasContent, namesPeople } from '../requests/signs';
import { isWritingSql } from '../requests/sql';
import { anyPhrase, toWords, wholePhrase } from '../vocabulary/words';
import { answersCookieBanner } from './rate-control';

const PERSONAL_COMMAND = wholePhrase(
  'add to cart,add to basket,add to bag,add to trolley,add to wishlist,add to wish list,save for later,mark as read,' +
    'mark read,mark as unread,dark mode,light mode,list view,grid view,in den warenkorb,ajouter au panier,' +
    'añadir al carrito,agregar al carrito,añadir a la cesta,adicionar ao carrinho,aggiungi al carrello,в корзину,' +
    '加入购物车,加入購物車,カートに入れる,カートに追加,장바구니 담기',
);
const CONSENT_ADDRESS = anyPhrase('consent*,cookie*,privacy,gdpr');

export function keepsToUser(moves: Move[], address: string, body: Field[]): boolean {
  const last = moves.at(-1);
  if (last?.gesture !== 'activate' || hasMutation(body) || body.some(({ value }) => isWritingSql(value))) return false;
  const url = new URL(address);
  const name = toWords(last.form?.submitter || last.target.name);
  const payload = payloadOf([...queryOf(url), ...body]);
  const isConsent = CONSENT_ADDRESS.test(toWords([url.pathname, ...payload.operations].join(' ')));
  if (!PERSONAL_COMMAND.test(name) && !(isConsent && answersCookieBanner(name, last))) return false;
  return !(hasGraveSign(url, payload) || namesPeople(payload.args) || hasContent(payload.args));
}
