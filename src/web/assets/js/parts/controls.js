// Inputs that keep their value in the address.

import { changed, go, param } from "../lib/address.js";
import { h } from "../lib/dom.js";

const TYPING_PAUSE_MILLIS = 150;
let typing = 0;

/** Applies as the user types. @param {string} placeholder @param {(text: string) => Query} toQuery */
export function searchBox(placeholder, toQuery = (search) => ({ search })) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    clearTimeout(typing);
    const apply = () => target.isConnected && go(changed(toQuery(target.value)), { replace: param("search") !== "" });
    typing = setTimeout(apply, TYPING_PAUSE_MILLIS);
  };
  return h("input.search", { type: "search", value: param("search"), placeholder, "aria-label": placeholder, oninput });
}

/** Applies on Enter, since half a condition is an error. @param {string} name @param {string} placeholder @param {string} help */
export function textBox(name, placeholder, help) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => go(changed({ [name]: target.value.trim() }));
  const text = { placeholder, title: help, "aria-label": help, spellcheck: "false", autocapitalize: "off" };
  return h("input.code", { key: name, name, value: param(name), onchange, ...text });
}

/** @param {string} name @param {string} help @param {string[][]} choices Values and their labels, the default first. */
export function select(name, help, choices) {
  const chosen = param(name) || choices[0][0];
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen]];
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => go(changed({ [name]: target.selectedIndex > 0 ? target.value : null }));
  const options = all.map(([value, text]) => h("option", { value, selected: value === chosen }, text ?? value));
  return h("select", { key: name, name, "aria-label": help, title: help, onchange }, options);
}

/** A row of links of which one is chosen. @param {"tabs" | "segments"} style @param {string} name @param {string[][]} choices */
export function switcher(style, name, choices) {
  const chosen = param(name) || choices[0][0];
  const links = choices.map(([value, text], index) =>
    h("a", { href: changed({ [name]: index > 0 ? value : null }), "aria-current": value === chosen && "true" }, text),
  );
  return h(`nav.${style}`, { "aria-label": name }, links);
}

/** A button that opens a small panel. @param {Child} title @param {Child} content */
export function menu(title, content) {
  return h("details.menu", null, h("summary.button", null, title), h("div.sheet", null, content));
}

/** @param {string} href */
export function csvLink(href) {
  return h("a.button", { href, download: true, title: "Download every matching row" }, "CSV");
}
