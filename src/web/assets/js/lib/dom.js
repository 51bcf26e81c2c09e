// Builds elements. A string only ever becomes a text node or an attribute's value, never markup.

/** The names of each element's event handlers. @type {WeakMap<Element, string[]>} */
export const handlers = new WeakMap();

/**
 * An HTML element, such as `h("a.button", { href }, "Open")`.
 * @param {string} selector A tag and its classes.
 * @param {Props | null} [props] Attributes, `on…` handlers, and a `key` that identifies it among its siblings.
 * @param {Child[]} children
 */
export function h(selector, props, ...children) {
  return build("http://www.w3.org/1999/xhtml", selector, props, children);
}

/** An SVG element. @type {typeof h} */
export function svg(selector, props, ...children) {
  return build("http://www.w3.org/2000/svg", selector, props, children);
}

/** @param {string} namespace @param {string} selector @param {Props | null | undefined} props @param {Child[]} children */
function build(namespace, selector, props, children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") {
      Object.assign(element, { [name]: value });
      handlers.set(element, [...(handlers.get(element) ?? []), name]);
    } else if (name === "class") classes.push(String(value));
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  if (classes.length > 0) element.setAttribute("class", classes.join(" "));
  append(element, children);
  return element;
}

/** @param {Element} parent @param {Child} child */
function append(parent, child) {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(String(child));
}
