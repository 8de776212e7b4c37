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

async function update() {
  try {
    // The origin leaves out any password in the address, which fetch would refuse.
    const reply = await fetch(location.origin + location.pathname + location.search, {signal: AbortSignal.timeout(20000)});
    if (!reply.ok) throw new Error(reply.statusText);
    const fresh = new DOMParser().parseFromString(await reply.text(), 'text/html');
    const focused = document.activeElement;
    merge(document.querySelector('#page'), fresh.querySelector('#page'));
    document.title = fresh.title;
    if (focused !== document.activeElement) focused.focus({preventScroll: true});
  } catch {
    document.querySelector('#offline').hidden = false;
    document.title = 'Handovarr: no answer';
  }
}

setInterval(() => document.hidden || update(), 10000);
document.addEventListener('visibilitychange', () => document.hidden || update());
