// Counts by the values of a column, each of which narrows the list. Choices are `is.COLUMN` in the address.

import { changed, param } from "../lib/address.js";
import { quote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, number } from "../lib/format.js";
import { toneOf } from "./cells.js";
import { select } from "./controls.js";

const MOST_CHIPS = 12;
const PREFERRED = ["status", "type", "cluster"];

/** Each column that has chosen values, with those. */
function choices() {
  const params = new URLSearchParams(location.search);
  const names = [...new Set(params.keys())].filter((name) => name.startsWith("is."));
  return new Map(names.map((name) => [name.slice(3), params.getAll(name)]));
}

/** The user's conditions and choices as one `where`. @param {string} [except] A column to leave out. */
export function conditions(except) {
  const chosen = [...choices()].filter(([name]) => name !== except);
  const tests = chosen.map(([name, values]) => `${name}=${values.map(quote).join("|")}`);
  return [param("where"), ...tests].filter(Boolean).join(",");
}

/** The columns that can be counted by, the usual one first. @param {Kind} kind */
function countable(kind) {
  const names = kind.columns.filter(({ type }) => type === "text" || type === "bool").map((field) => field.name);
  const all = new Set([...PREFERRED.filter((name) => names.includes(name)), ...names]);
  return [...all].filter((name) => !["name", "uid", "resource_version"].includes(name));
}

/** @param {Kind} kind */
export function facetColumn(kind) {
  return param("facet") || countable(kind)[0];
}

/** @param {Kind} kind @param {Record<string, number>} counts */
export function facetBar(kind, counts) {
  const [name, chosen] = [facetColumn(kind), choices()];
  /** @param {string} column @param {string} value @param {Child} content */
  const chip = (column, value, content) => {
    const values = chosen.get(column) ?? [];
    const isChosen = values.includes(value);
    const href = changed({ [`is.${column}`]: isChosen ? values.filter((own) => own !== value) : [...values, value] });
    const tone = column === "status" && toneOf(value);
    return h("a.chip", { key: `${column}=${value}`, href, class: tone, "aria-current": isChosen && "true" }, content);
  };
  const frequent = Object.keys(counts).sort((a, b) => counts[b] - counts[a]);
  // In the order of their names, so that they hold still while counts change.
  const values = [...new Set([...frequent.slice(0, MOST_CHIPS), ...(chosen.get(name) ?? [])])].sort();
  const count = (/** @type {string} */ value) => number(Object.hasOwn(counts, value) ? counts[value] : 0);
  const others = [...chosen].filter(([column]) => column !== name);
  return h(
    "div.facets",
    null,
    select(
      "facet",
      "The column to count by",
      countable(kind).map((name) => [name, `By ${label(name).toLowerCase()}`]),
    ),
    values.map((value) => chip(name, value, [value || "none", h("b", null, count(value))])),
    frequent.length > values.length && h("span.none", null, `and ${number(frequent.length - values.length)} rarer`),
    others.map(([column, values]) => values.map((value) => chip(column, value, `${column}: ${value || "none"} ×`))),
  );
}
