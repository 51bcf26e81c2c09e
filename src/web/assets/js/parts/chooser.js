// The choice of a table's columns.

import { changed, go, param } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { label, prose } from "../lib/format.js";
import { menu } from "./controls.js";
import { link } from "./panel.js";

/** @param {string[]} usual */
export function chosenColumns(usual) {
  return param("columns") ? param("columns").split(",") : usual;
}

/** @param {Field[]} fields @param {string[]} usual */
export function columnChooser(fields, usual) {
  const toggle = (/** @type {string} */ name) => {
    const shown = chosenColumns(usual);
    const columns = shown.includes(name) ? shown.filter((own) => own !== name) : [...shown, name];
    go(changed({ columns: columns.join(","), page: param("page") }), { replace: true });
  };
  const boxes = fields.map(({ name, help }) => {
    const box = { type: "checkbox", name, checked: chosenColumns(usual).includes(name), onchange: () => toggle(name) };
    return h("label", { title: prose(help) }, h("input", box), label(name));
  });
  return menu("Columns", [h("div.choices", null, boxes), link(changed({ columns: null }), "Reset")]);
}
