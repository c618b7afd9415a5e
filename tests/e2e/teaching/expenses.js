/** An application of one page, with the widgets of a component library. It posts each claim as JSON. */
export const EXPENSES = `<html lang=en><title>Expenses</title>
  <style>.pop { position: fixed; top: 60px; right: 20px; background: #fff; border: 1px solid; z-index: 9; margin: 0 }
    .pop td, .pop li, .pick { cursor: pointer; padding: 3px } .pick { border: 1px solid; width: 120px }
    .modal { position: fixed; inset: 10px; background: #fff; border: 1px solid; padding: 8px } .modal > * { margin: 4px }</style>
  <nav><a href=#/home>Home</a> <a href=#/claims>Claims</a></nav><main></main>
  <script>
    const $ = (selector) => document.querySelector(selector);
    const claims = [];
    const add = (html) => { document.body.insertAdjacentHTML('beforeend', html); return document.body.lastElementChild };
    function draw() {
      $('main').innerHTML = location.hash !== '#/claims' ? '<h1>Home</h1>' : '<h1>Claims</h1><button id=new onclick="edit()">New claim</button><ul>' +
        claims.map(({ title }) => '<li>' + title).join('') + '</ul>';
    }
    function list(names, role, take) {
      const pop = add('<ul class=pop' + (role ? ' role=listbox>' : '>') + names.map((name) => '<li id=' + name + (role ? ' role=option>' : '>') + name).join('') + '</ul>');
      pop.onclick = ({ target }) => { take(target.textContent); pop.remove() };
    }
    function calendar(field, month = 2) {
      $('.pop')?.remove();
      const days = Array.from({ length: 28 }, (_, index) => (index % 7 ? '' : '<tr>') + '<td id=d' + (index + 1) + '>' + (index + 1));
      const pop = add('<div class=pop><button id=prev aria-label="Previous month">‹</button><b>' + new Date(2031, month).toLocaleString('en', { month: 'long', year: 'numeric' }) +
        '</b><button id=next aria-label="Next month">›</button><table>' + days.join('') + '</table></div>');
      pop.onclick = ({ target }) => {
        if (target.localName === 'button') calendar(field, month + (target.id === 'next' ? 1 : -1));
        if (target.localName !== 'td') return;
        field.value = [month + 1, target.textContent].map((part) => String(part).padStart(2, '0')).join('/') + '/2031';
        pop.remove();
      };
    }
    function edit() {
      add('<div class=modal role=dialog aria-modal=true aria-label="New claim"><div><label>Title <input id=title></label></div>' +
        '<div><span id=kindLabel>Kind</span><div id=kind class=pick role=combobox tabindex=0 aria-labelledby=kindLabel aria-expanded=false>Choose</div></div>' +
        '<div><button id=urgency aria-haspopup=listbox aria-label=Urgency>Low</button></div>' +
        '<div><label>Office <input id=office readonly></label></div>' +
        '<div><label>Spent on <input id=day readonly></label></div><div><label>Due <input id=due type=date></label></div>' +
        '<div><label>Amount <input id=amount onblur="value = value && Number(value.replaceAll(\\',\\', \\'\\')).toLocaleString(\\'en\\', { minimumFractionDigits: 2 })"></label></div>' +
        '<iframe title=Reason height=50 srcdoc="<body contenteditable aria-label=Reason style=min-height:40px><p><br></p></body>"></iframe>' +
        '<div><button id=save>Save</button></div></div>');
      $('#kind').onclick = () => list(['Travel', 'Meals'], true, (name) => $('#kind').textContent = name);
      $('#urgency').onclick = () => list(['Low', 'High', 'Now'], true, (name) => $('#urgency').textContent = name);
      $('#office').onclick = () => list(['Oslo', 'Rome'], false, (name) => $('#office').value = name);
      $('#day').onclick = ({ target }) => calendar(target);
      $('#save').onclick = async () => {
        const values = ['title', 'kind', 'urgency', 'office', 'day', 'due', 'amount'].map((id) => [id, $('#' + id).value || $('#' + id).textContent]);
        claims.push({ ...Object.fromEntries(values), reason: $('iframe').contentDocument.body.textContent });
        await fetch('/claims', { method: 'POST', body: JSON.stringify(claims.at(-1)) });
        $('.modal').remove();
        draw();
        add('<p role=status>Claim ' + claims.length + ' has been saved</p>');
      };
    }
    onhashchange = () => setTimeout(draw, 100);
    draw();
  </script>`;
