import { expect, test } from 'vitest';
import { rateRequest } from '../../../utils/safety/requests/rate-request';
import { SHOP } from './facts.js';

const rate = (path, body, button) => rateRequest({ method: 'POST', url: new URL(path, SHOP).href, body, button }, SHOP);

test.each([
  ['/doku.php?do=edit', 'wikitext=a&do[preview]=1', 'do[preview]'],
  ['/doku.php?do=edit', 'wikitext=DROP+TABLE+a&do[cancel]=1', 'do[cancel]'],
  ['/doku.php', 'do=edit&hid=a&range=1-9', ''],
  ['/doku.php?do=revisions', 'rev2[]=1&do[diff]=1', 'do[diff]'],
  ['/doku.php?do=admin', 'filter=tea', ''],
  ['/index.php?action=submit', 'wpTextbox1=a&wpPreview=1', 'wpPreview'],
  ['/?db=shop', 'query=Ann&all=&search=Go', 'search'],
  ['/?db=shop&sql=', 'query=SELECT+*+FROM+a&token=1', ''],
  ['/dwr/call/Trains.dwr', 'callCount=1\nc0-scriptName=Trains\nc0-methodName=getList\nbatchId=4'],
  ['/buscar', 'texto=a', ''],
  ['/s.do', 'kw=kettle', ''],
  ['/products', 'category=lamps&min_price=3', ''],
  ['/views/ajax', 'view_name=news&page=1'],
  ['/api/validate-postcode', 'code=a'],
  ['/web/dataset/call_kw', '{"method":"call","params":{"method":"web_search_read"}}'],
  ['/lib/exe/ajax.php', 'call=medialist&do=media'],
  ['/consent', 'analytics=false'],
  ['/beacon?label=1&action=toggle', 'event=click'],
])('%s with %s passes', (...request) => expect(rate(...request)).toMatch(/read|chatter/));

test.each([
  ['/doku.php?do=edit', 'wikitext=a&do[save]=1', 'do[save]'],
  ['/index.php', 'action=edit&id=3&status=closed', ''],
  ['/orders/7', 'cancel=1', 'cancel'],
  ['/items', 'action=delete&search=Go', 'search'],
  ['/items', 'search=Ann&id=3&name=Bo', ''],
  ['/alerts/create', 'q=kettle', ''],
  ['/search/alerts', 'q=kettle', ''],
  ['/products', 'category=lamps', ''],
  ['/api/trpc/list.archive', '{"id":7}'],
  ['/api/query', '{"q":"WITH gone AS (DELETE FROM a RETURNING *) SELECT * FROM gone"}'],
  ['/web/dataset/call_kw', '{"method":"call","params":{"method":"unlink"}}'],
  ['/?db=shop&sql=', 'query=VACUUM&token=1', ''],
  ['/?db=shop&sql=', 'query=SELECT+1;+VACUUM', ''],
  ['/console', 'query=/*+a+*/+DROP+VIEW+b', ''],
  ['/lib/exe/ajax.php', 'call=mediaupload'],
  ['/consent', 'scope=mail&client=7'],
])('%s with %s is held', (...request) => expect(rate(...request)).toMatch(/write|unclear/));
