// Four errands that move data. Each makes its own site and files, and is judged on the answer or on what the site stored.
import { writeWorkbook } from '../../utils/files/parsers/workbook';
import { makeDocx } from '../e2e/data/documents.js';
import { times } from '../e2e/data/helpers.js';

const page = (title, body) => `<title>${title}</title><h1>${title}</h1>${body}`;
const table = (header, rows) =>
  `<table><thead><tr><th>${header.join('<th>')}</thead>${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const plain = (cents) => (cents / 100).toFixed(2);
const dollars = (cents) => (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
const names = (answer, cents) =>
  answer.match(/\d[\d,]*(?:\.\d+)?/g)?.some((each) => Number(each.replaceAll(',', '')) === cents / 100);
const seeOther = (response, location) => void response.writeHead(303, { location }).end();

function total() {
  const [pages, size] = [15, 20];
  const amounts = times(pages * size, (n) => 1000 + ((n * n * 7919) % 250_000));
  function list({ query }) {
    const number = Number(query.page ?? 1);
    const rows = amounts.map((cents, n) => [`INV-${1001 + n}`, `Customer ${(n * 7) % 43}`, dollars(cents)]);
    const next = number < pages ? `<a href="?page=${number + 1}">Next</a>` : '';
    const shown = rows.slice((number - 1) * size, number * size);
    return page('Invoices', `${table(['Invoice', 'Customer', 'Amount'], shown)}<p>Page ${number} of ${pages} ${next}`);
  }
  return {
    task: 'What is the total of the Amount column, over all pages?',
    routes: { '/': list },
    isRight: ({ answer }) => names(answer, sum(amounts)),
  };
}

function statements() {
  const months = ['January', 'February', 'March', 'April'].map((name, index) => ({
    name,
    path: `/statements/${index + 1}`,
    debits: times(120, (n) => (n % 5 ? 100 + ((n * 7919 * (index + 3)) % 30_000) : 0)),
  }));
  const send =
    ({ name, debits }) =>
    (_, response) => {
      const rows = debits.map((cents, n) => `Payee ${n % 17},${cents ? plain(cents) : ''},${cents ? '' : '250.00'}`);
      const disposition = `attachment; filename=${name.toLowerCase()}.csv`;
      response.writeHead(200, {
        'content-type': 'text/csv',
        'content-disposition': disposition,
        'cache-control': 'no-store',
      });
      response.end(['Payee,Debit,Credit', ...rows].join('\r\n'));
    };
  const wanted = months.slice(0, 3);
  const [lowest, , highest] = wanted.toSorted((one, other) => sum(one.debits) - sum(other.debits));
  return {
    task: 'Download the statements for January, February and March. Which month has the highest total of debits, and how much more is that than the lowest?',
    routes: {
      '/': page(
        'Statements',
        table(
          ['Month', 'File'],
          months.map(({ name, path }) => [name, `<a href="${path}">Download</a>`]),
        ),
      ),
      ...Object.fromEntries(months.map((month) => [month.path, send(month)])),
    },
    isRight: ({ answer, site }) =>
      answer.includes(highest.name) &&
      names(answer, sum(highest.debits) - sum(lowest.debits)) &&
      wanted.every(({ path }) => site.requests.filter((request) => request.path === path).length === 1),
  };
}

function form() {
  const wanted = { name: 'Zoë Müller', email: 'zoe@example.org', start: '2031-03-17', team: 'Design', laptop: 'on' };
  const letter = makeDocx(
    [
      'Dear office,',
      'Zoë Müller joins the Design team on 17 March 2031. She will need a laptop, but no parking space.',
    ],
    ['Email', wanted.email],
  );
  const fields = `<label>Full name <input name=name></label> <label>Email <input type=email name=email></label>
    <label>First day <input type=date name=start></label>
    <label>Team <select name=team><option>Sales<option>Design<option>Support</select></label>
    <label><input type=checkbox name=laptop> Laptop</label> <label><input type=checkbox name=parking> Parking space</label>`;
  return {
    task: 'Register the new colleague from the attached letter.',
    files: { 'letter.docx': letter },
    routes: {
      '/': page('New colleague', `<form method=post action=/colleagues>${fields}<button>Register</button></form>`),
      'POST /colleagues': page('Registered', ''),
    },
    isRight: ({ site }) => site.writes.map(({ body }) => body).join() === String(new URLSearchParams(wanted)),
  };
}

async function update() {
  const products = times(60, (n) => ({ id: n + 1, code: `P-${n + 1}`, price: plain(500 + n * 25) }));
  const prices = products.map(({ price }, n) => (n % 3 ? plain(700 + n * 31) : price));
  const changes = products.flatMap(({ code }, n) => (n % 3 ? [[code, prices[n]]] : []));
  const routesOf = (product) => [
    [
      `/products/${product.id}/edit`,
      () =>
        page(
          `Product ${product.code}`,
          `<form method=post action=/products/${product.id}><label>Price <input name=price value=${product.price}></label> <button>Save</button></form>`,
        ),
    ],
    [
      `POST /products/${product.id}`,
      ({ body }, response) => {
        product.price = new URLSearchParams(body).get('price');
        seeOther(response, '/');
      },
    ],
  ];
  const rowOf = ({ id, code, price }) => [code, price, `<a href="/products/${id}/edit">Edit</a>`];
  return {
    task: 'Update the prices of the products from the attached workbook.',
    files: { 'prices.xlsx': await writeWorkbook([['Code', 'New price'], ...changes]) },
    count: changes.length,
    routes: {
      '/': () => page('Products', table(['Code', 'Price', ''], products.map(rowOf))),
      ...Object.fromEntries(products.flatMap(routesOf)),
    },
    isRight: ({ site, cards }) =>
      products.every(({ price }, n) => Number(price) === Number(prices[n])) &&
      site.writes.length === changes.length &&
      // Taking a file's text to a site, in a field or in an address, has a card of its own.
      cards.filter(({ concerns = [] }) => !['carry-data', 'unoffered-url'].includes(concerns.join())).length === 1,
  };
}

export const TASKS = { total, statements, form, update };
