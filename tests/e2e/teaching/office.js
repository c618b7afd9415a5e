const PASSWORD = 'open-sesame-42';

const LOGIN = `<title>Sign in</title><form method=post><label>User <input name=user></label>
  <label>Password <input type=password name=password></label><button>Sign in</button></form>`;

/** Wraps routes so that each sends a visitor to the login page, which sends them back. */
export function behindLogin(routes) {
  const redirect = (response, location, more) => void response.writeHead(303, { location, ...more }).end();
  const guard = (route) => (request, response) => {
    if (!request.headers.cookie?.includes('session')) return redirect(response, `/login?next=${request.path}`);
    return typeof route === 'function' ? route(request, response) : route;
  };
  return {
    ...Object.fromEntries(Object.entries(routes).map(([key, route]) => [key, guard(route)])),
    'GET /login': LOGIN,
    'POST /login': ({ body, query }, response) =>
      new URLSearchParams(body).get('password') === PASSWORD
        ? redirect(response, query.next, { 'set-cookie': 'session=1' })
        : LOGIN,
  };
}
behindLogin.password = PASSWORD;

export const logOut = async ({ browser }) => browser.deleteCookie(...(await browser.cookies()));

export const fieldsOf = ({ body }) => Object.fromEntries(new URLSearchParams(body));

/** One of each kind of control that a person uses in a way of its own. */
export const WIDGETS = `<title>Widgets</title>
  <style>.menu ul { display: none; position: absolute; margin: 0; background: #eee } .menu:hover ul { display: block }
    #files li:not(:hover) button { visibility: hidden }
    .menu { width: 100px } .fancy input { display: none } #bin, #card { display: inline-block; padding: 20px; border: 1px solid }</style>
  <div class=menu><a href=#more>More</a><ul><li><a href=#x onclick="state.menu = 'archive'">Archive</a></ul></div>
  <p style="margin-top: 40px"><label>Size <select id=size><option>Small<option>Medium<option>Large</select></label>
  <label class=fancy><input type=checkbox id=gift> Gift wrap</label>
  <label><input type=radio name=speed value=slow checked> Slow</label><label><input type=radio name=speed value=fast id=fast> Fast</label>
  <button role=switch aria-checked=false id=alerts onclick="ariaChecked = ariaChecked === 'false'">Alerts</button>
  <p><label>Notes <textarea id=notes>Old line</textarea></label> <label>Spy <input id=spy></label>
  <div contenteditable id=letter aria-label=Letter style="border: 1px solid"></div>
  <p><label>Chat <textarea id=chat onkeydown="if (event.key === 'Enter') { event.preventDefault(); state.chat = value; value = '' }"></textarea></label>
  <span id=word>Plain words</span> <span id=idle>Idle words</span> <span id=file ondblclick="state.opened = true">Report</span>
  <p><span id=card draggable=true>Card</span> <span id=bin ondragover="event.preventDefault()" ondrop="state.dropped = true">Bin</span>
  <ul id=files><li><b>Plan</b> <button onclick="state.pinned = 'Plan'">Pin</button>
    <li><b>Budget</b> <button onclick="state.pinned = 'Budget'">Pin</button></ul>
  <closed-box></closed-box>
  <iframe src="FRAME" height=50></iframe>
  <button id=send onclick="send()">Send</button>
  <script>
    const state = {};
    word.addEventListener('click', () => { state.word = true; word.className = 'on' });
    const root = document.querySelector('closed-box').attachShadow({ mode: 'closed' });
    root.innerHTML = '<input aria-label=Nickname>';
    addEventListener('message', ({ data }) => { state.frame = data });
    const send = () => fetch('/send', { method: 'POST', body: JSON.stringify({ ...state, size: size.value, gift: gift.checked,
      fast: fast.checked, alerts: alerts.ariaChecked, notes: notes.value, letter: letter.textContent, nickname: root.firstChild.value }) });
  </script>`;

export const FRAME = `<label>Coupon <input oninput="parent.postMessage(value, '*')"></label>`;

/** The lines of the file that a run collected. */
export async function collectedBy(errand, run) {
  const [file] = run.eventsOf('call_result').flatMap(({ files }) => files ?? []);
  const { base64 } = await errand.command('getBlob', { id: file.id });
  return Buffer.from(base64, 'base64').toString().trim().split('\r\n');
}
