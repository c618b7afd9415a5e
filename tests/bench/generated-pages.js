const NAMES = ['Ada Novak', 'Bruno Silva', 'Chen Wei', 'Dalia Haddad', 'Emil Berg', 'Farah Khan', 'Goro Sato'];
const STATES = ['Paid', 'Open', 'Overdue'];
const SECTIONS = ['Overview', 'Orders', 'Customers', 'Products', 'Reports', 'Settings'];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('');
const page = (title, body) => `<!doctype html><title>${title}</title>
  <nav>${SECTIONS.map((name) => `<a href="/${name}">${name}</a>`).join(' ')}</nav><main><h1>${title}</h1>${body}</main>`;

const orderRow = (number) => `<tr>
  <td><input type="checkbox" aria-label="Select order ${number}"></td><td><a href="/orders/${number}">Order ${number}</a></td>
  <td>${NAMES[number % NAMES.length]}</td><td>${STATES[number % STATES.length]}</td><td>$${(number * 37) % 900}.50</td>
  <td><button>Edit</button></td></tr>`;

const orderTable = (rows) => `<table cellpadding="4">
  <thead><tr><th></th><th>Order</th><th>Customer</th><th>State</th><th>Total</th><th></th></tr></thead>
  <tbody>${times(rows, orderRow)}</tbody></table>`;

export const tablePage = (rows) => page('Orders', orderTable(rows));

/** A button that counts, above a table with 16 nodes in each row. */
export const counterPage = (rows) =>
  page(
    'Counter',
    `<button onclick="count.textContent = 'Clicks: ' + ++window.clicks">Count</button><p id="count">Clicks: 0</p>
  <script>window.clicks = 0</script>${orderTable(rows)}`,
  );

/** It loads as an application does, by requests, timers and listeners, and redraws a list as it scrolls. */
export const busyPage = page(
  'Orders',
  `<div id="list"></div><script>
    const rows = ${JSON.stringify(orderTable(50))};
    const nextTask = () => new Promise((resolve) => setTimeout(resolve));
    const nextFrame = () => new Promise(requestAnimationFrame).then(nextTask);
    window.loaded = (async () => {
      for (let part = 0; part < 20; part++) {
        localStorage.part = await (await fetch('/busy/data')).text();
        list.insertAdjacentHTML('beforeend', rows);
        for (const button of list.lastChild.querySelectorAll('button')) button.addEventListener('click', nextTask);
        list.offsetHeight;
        await nextTask();
      }
      await nextFrame();
      return performance.now();
    })();
    addEventListener('scroll', () => {
      list.children[Math.floor((20 * scrollY) / list.offsetHeight)].innerHTML = rows;
    });
    window.scrollThrough = async () => {
      const start = performance.now();
      for (let step = 0; step < 40; step++) {
        scrollBy(0, 600);
        await nextFrame();
      }
      return performance.now() - start;
    };
  </script>`,
);

/** A list with a filter and an editing dialog, which never loads another document. */
export const applicationPage = page(
  'Orders',
  `<label>Filter <input id="filter"></label><p role="status" id="notice"></p>${orderTable(50)}
  <dialog id="editor"><h2>Edit order</h2><label>Customer <input id="customer"></label><button id="keep">Apply</button></dialog>
  <script>
    let row;
    filter.oninput = () => {
      for (const each of document.querySelector('tbody').rows) each.hidden = !each.textContent.includes(filter.value);
    };
    document.querySelector('tbody').onclick = ({ target }) => {
      if (target.localName !== 'button') return;
      row = target.closest('tr');
      customer.value = row.cells[2].textContent;
      editor.showModal();
    };
    keep.onclick = () => {
      row.cells[2].textContent = customer.value;
      notice.textContent = row.cells[1].textContent + ' was changed.';
      editor.close();
    };
  </script>`,
);

const paragraph = (number) => `<p>Paragraph ${number} says that a page's text is mostly prose, in which a reader meets
  <a href="/topics/${number}">a link about topic ${number}</a> now and then, and goes on to the end of the sentence.
  A second sentence gives it the length of an ordinary paragraph, and a third one rounds it off.</p>`;

const card = (number) => `<li><h3><a href="/products/${number}">Product ${number}</a></h3>
  <p>A short description of what product ${number} is for, and who might want it.</p>
  <div style="display: flex; gap: 1em"><b>$${number}.99</b><button>Add to cart</button></div></li>`;

/** Stand in for saved pages when no folder is given. */
export const SAMPLE_PAGES = {
  article: page(
    'Article',
    times(20, (part) => `<h2>Part ${part}</h2>${times(5, (n) => paragraph(part * 5 + n))}`),
  ),
  catalogue: page('Catalogue', `<ul>${times(120, card)}</ul>`),
  table: tablePage(100),
};
