// The frames of a page: its heading, its panels, and what stands in for content that is empty or failed.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { prose } from "../lib/format.js";

/** @param {Child} title @param {{above?: Child, below?: Child, actions?: Child}} parts */
export function heading(title, { above, below, actions } = {}) {
  return h(
    "header.heading",
    null,
    h("div", null, above && h("p.crumbs", null, above), h("h1", null, title), below && h("p.lead", null, below)),
    actions && h("div.actions", null, actions),
  );
}

/** @param {string} title @param {Child} content @param {Child} [aside] */
export function panel(title, content, aside) {
  return h("section.panel", { key: title }, h("header", null, h("h2", null, title), aside), content);
}

/** @param {string} title @param {Child} [advice] */
export function empty(title, advice) {
  return h("div.state", null, h("strong", null, title), advice && h("p", null, advice));
}

/** What the reader of an answer must know. @param {Listing} answer */
export function notes(answer) {
  const sentence = (/** @type {string} */ note) => `${note[0].toUpperCase()}${prose(note.slice(1))}.`;
  return answer.notes.map((/** @type {string} */ note) => h("p.notice", null, sentence(note)));
}

/** Shows a refused request in place. Losing the server or the login concerns the whole page. @param {unknown} error */
export function refused(error) {
  if (!(error instanceof Refusal) || error.status === 0 || error.status === 401) throw error;
  const title = error.status === 403 ? "Your token does not allow this" : "This cannot be shown";
  return h("div.state.bad", { role: "alert" }, h("strong", null, title), h("p", null, error.message));
}

/** A panel whose failure leaves the rest of the page standing. @param {string} title @param {Promise<Child>} content @param {Child} [aside] */
export async function loadedPanel(title, content, aside) {
  return panel(title, await content.catch(refused), aside);
}

/** @param {string} href @param {Child} text */
export function link(href, text) {
  return h("a", { href }, text);
}

/** A headline figure. @param {string} name @param {Child} value @param {Child} note @param {string} [href] */
export function figure(name, value, note, href) {
  const parts = [h("span.name", null, name), h("strong", null, value), h("span.note", null, note)];
  return h(href ? "a.figure" : "div.figure", { href }, parts);
}

/** @param {[string, Child][]} pairs */
export function facts(pairs) {
  return h(
    "dl.facts",
    null,
    pairs.map(([name, value]) => h("div", { key: name }, h("dt", null, name), h("dd", null, value))),
  );
}
