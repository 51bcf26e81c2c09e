// Makes the page match a freshly built one by the fewest edits, so that scroll, focus and selection survive.

import { handlers } from "./dom.js";

/** Gives `shown` the children of `fresh`. @param {Element} shown @param {Element} fresh */
export function patchChildren(shown, fresh) {
  const known = identify(shown);
  const wanted = identify(fresh);
  for (const [identity, node] of known) if (!wanted.has(identity)) node.remove();
  const inUse = [document.activeElement, getSelection()?.anchorNode ?? null];
  let next = shown.firstChild;
  for (const [identity, model] of wanted) {
    const node = known.get(identity);
    // Moving a node drops its focus and selection, so the others move around it.
    if (node && inUse.some((used) => node.contains(used))) {
      while (next && next !== node) {
        next = next.nextSibling;
        next?.previousSibling?.remove();
      }
    }
    if (node && node === next) next = node.nextSibling;
    else shown.insertBefore(node ?? model, next);
    if (node) patch(node, model);
  }
}

/** Each child by its key or, lacking one, by its place among those of its tag and first class. @param {Element} parent */
function identify(parent) {
  /** @type {Map<string, ChildNode>} */
  const children = new Map();
  const counts = new Map();
  for (const node of parent.childNodes) {
    const mark = node instanceof Element ? (node.getAttribute("data-key") ?? node.classList.item(0)) : "";
    const sort = `${node.nodeName} ${mark}`;
    counts.set(sort, (counts.get(sort) ?? 0) + 1);
    children.set(`${sort} ${counts.get(sort)}`, node);
  }
  return children;
}

/** @param {Node} shown @param {Node} fresh */
function patch(shown, fresh) {
  if (!(shown instanceof Element && fresh instanceof Element)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  patchField(shown, fresh);
  // Whether a <details> is open is the user's choice.
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  const events = handlers.get(fresh) ?? [];
  for (const name of [...(handlers.get(shown) ?? []), ...events]) Reflect.set(shown, name, Reflect.get(fresh, name));
  handlers.set(shown, events);
  const choice = fresh instanceof HTMLSelectElement && fresh.value;
  patchChildren(shown, fresh);
  if (shown instanceof HTMLSelectElement && choice !== false && shown.value !== choice) shown.value = choice;
}

/** What the user typed stays, unless the page's own value changed while they were elsewhere. @type {typeof patch} */
function patchField(shown, fresh) {
  if (!(isField(shown) && isField(fresh))) return;
  if (shown.defaultValue !== fresh.defaultValue && shown !== document.activeElement) shown.value = fresh.value;
  if ("checked" in shown && "checked" in fresh) shown.checked = fresh.checked;
}

/** @param {Node} node */
function isField(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement;
}
