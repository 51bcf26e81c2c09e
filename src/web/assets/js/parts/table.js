// Tables, with sorting and paging through the address.

import { changed, param } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { select } from "./controls.js";

const PAGE_SIZES = ["50", "20", "100", "250"];

/** @param {Column[]} columns @param {Row[]} rows @param {{sort?: string}} options The order, if the user may change it. */
export function table(columns, rows, { sort } = {}) {
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      { key: [row.cluster, row.namespace, row.name ?? row.pod ?? row.node].join("/") },
      columns.map((column) => h("td", { class: column.style }, column.show(row))),
    );
  const head = h(
    "tr",
    null,
    columns.map((column) => header(column, sort)),
  );
  return h("div.scroller", null, h("table", null, h("thead", null, head), h("tbody", null, rows.map(line))));
}

/** @param {Column} column @param {string | undefined} sort */
function header({ name, label, help, style, isSortable }, sort) {
  const props = { key: name, scope: "col", class: style, title: help };
  if (sort === undefined || !isSortable) return h("th", props, label);
  const first = sort.split(",")[0];
  const direction = first === name ? "ascending" : first === `-${name}` && "descending";
  const goesDown = direction ? direction === "ascending" : style === "numeric";
  const href = changed({ sort: goesDown ? `-${name}` : name });
  return h("th", { ...props, "aria-sort": direction }, h("a", { href }, label));
}

/** The `limit` and `page` that the address asks for. */
export function paging() {
  return { limit: param("limit") || PAGE_SIZES[0], page: param("page") || "1" };
}

/** @param {number} total */
export function pager(total) {
  const [limit, page] = [Number(paging().limit), Number(paging().page)];
  const last = Math.max(Math.ceil(total / limit), 1);
  /** @param {string} text @param {number} to @param {string} rel */
  const step = (text, to, rel) =>
    h("a.button", { rel, href: to >= 1 && to <= last && to !== page && changed({ page: to > 1 ? to : null }) }, text);
  const range = `${number((page - 1) * limit + 1)}–${number(Math.min(page * limit, total))} of ${number(total)}`;
  const sizes = PAGE_SIZES.map((size) => [size, `${size} a page`]);
  return h(
    "footer.pager",
    null,
    h("span.range", null, page > last ? `${number(total)} in all, on earlier pages` : range),
    select("limit", "Rows on a page", sizes),
    step("Previous", Math.min(page - 1, last), "prev"),
    step("Next", page + 1, "next"),
  );
}

/** Every row of an answer that is already here, in the shape of one page of it. @param {Row[]} rows */
export function pageOf(rows) {
  const [limit, page] = [Number(paging().limit), Number(paging().page)];
  return rows.slice((page - 1) * limit, page * limit);
}
