// Updates the page in place. A reload would lose the reader's place, the focus and whatever is being typed.
const key = node => node.nodeName + (node.id || node.dataset?.key || '');

function merge(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.nodeValue = fresh.nodeValue);
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === 'open') continue; // What the reader has unfolded stays so.
    if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
    else shown.removeAttribute(name);
  }
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(key));
  [...shown.childNodes].filter(node => !keys.has(key(node))).forEach(node => node.remove());
  wanted.forEach((node, i) => {
    const known = [...shown.childNodes].slice(i).find(old => key(old) === key(node));
    if (known !== shown.childNodes[i] || !known) shown.insertBefore(known ?? node, shown.childNodes[i] ?? null);
    if (known) merge(known, node);
  });
  [...shown.childNodes].slice(wanted.length).forEach(node => node.remove());
}

// Returns a function that scrolls what the reader was looking at back to where it is now.
function rememberPlace() {
  const top = node => node.getBoundingClientRect().top;
  const mark = node => ({node, top: top(node)});
  const focused = [document.activeElement].filter(node => node.closest('main') && top(node) >= 0 && top(node) < innerHeight).map(mark);
  const below = [...document.querySelectorAll('main .item, main .step')].filter(node => node.getBoundingClientRect().bottom > 0).map(mark);
  const scrolled = scrollY > 0;
  return () => {
    const shifts = marks => marks.filter(it => it.node.isConnected).slice(0, 3).map(it => top(it.node) - it.top).sort((a, b) => a - b);
    // The middle of three, so that one card which moved within its list does not take the reader along.
    const cards = shifts(below);
    if (scrolled) scrollBy(0, shifts(focused)[0] ?? cards[cards.length >> 1] ?? 0);
  };
}

// Returns a function that gives the focus back, or to the same link in the download's card if that has changed its list.
function rememberFocus() {
  const focused = document.activeElement;
  const href = focused.getAttribute('href');
  const links = [href, href?.replace(/&ask=.*/, '')];
  return () => {
    const twin = link => link && [...document.querySelectorAll('#page a')].find(a => a.getAttribute('href') === link);
    const same = focused.isConnected && focused.getAttribute('href') === href;
    const next = same ? focused : links.map(twin).find(Boolean);
    if (next !== document.activeElement) next?.focus({preventScroll: true});
  };
}

// The answer to a form has no address of its own to be fetched from.
let stopped = Boolean(document.querySelector('#refusal'));

async function update() {
  if (stopped) return;
  try {
    // The origin leaves out any password in the address, which fetch would refuse.
    const address = location.origin + location.pathname + location.search;
    const reply = await fetch(address, {headers: {'X-Page-Update': '1'}, signal: AbortSignal.timeout(20000)});
    if (reply.status === 401 || reply.status === 403) {
      stopped = true;
      document.querySelector('#offline').hidden = true;
      document.querySelector('#signed-out').hidden = false;
      document.title = 'Handovarr: sign in';
      return;
    }
    if (!reply.ok) throw new Error(reply.statusText);
    const fresh = new DOMParser().parseFromString(await reply.text(), 'text/html');
    const restore = [rememberPlace(), rememberFocus()];
    merge(document.querySelector('#page'), fresh.querySelector('#page'));
    document.title = fresh.title;
    restore.forEach(step => step());
  } catch {
    document.querySelector('#offline').hidden = false;
    document.title = 'Handovarr: no answer';
  }
}

setInterval(() => document.hidden || update(), 10000);
document.addEventListener('visibilitychange', () => document.hidden || update());
