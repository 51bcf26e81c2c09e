// The list of any kind.

import { pageAt, param, withQuery } from "../lib/address.js";
import { call, kinds, mayList, remembered } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number, plural } from "../lib/format.js";
import { chosenColumns, columnChooser } from "../parts/chooser.js";
import { csvLink, searchBox, select, textBox } from "../parts/controls.js";
import { conditions, facetBar, facetColumn } from "../parts/facets.js";
import { fieldsFor, objectColumns, usualColumns } from "../parts/objects.js";
import { empty, heading, link, refused } from "../parts/panel.js";
import { pager, paging, table } from "../parts/table.js";

const RELATIONS = ["node", "service", "claim", "ancestor"];

/** @param {View} view @param {string} name @returns {Promise<Page>} */
export async function list(view, name) {
  const known = (await kinds()).find((kind) => kind.name === name);
  /** @type {Kind} */
  const kind = known ?? (await call(withQuery("/v1/kinds", { kind: name }))).items[0];
  if (!(await mayList(kind.name)))
    return { title: plural(kind), body: [heading(plural(kind)), empty("Your token may not list these")] };
  const names = chosenColumns(usualColumns(kind));
  const filters = Object.fromEntries(
    ["namespace", "search", "labelSelector", ...RELATIONS].map((key) => [key, param(key)]),
  );
  const query = { ...filters, where: conditions(), sort: param("sort") || "-created_at" };
  const [namespaces, { total, content }] = await Promise.all([
    kind.namespaced && namespaceChoice(view, kind),
    results(view, kind, names, query).catch((error) => ({ total: null, content: refused(error) })),
  ]);
  const csv = csvLink(view.address(["resources", kind.name], { ...query, fields: names.join(","), format: "csv" }));
  const related = RELATIONS.filter(param).map((relation) => `${relation} ${param(relation)}`);
  const body = [
    heading([plural(kind), total !== null && h("span.total", null, number(total))], {
      below: related.length > 0 && [
        `Only those of ${related.join(" and ")}. `,
        link(pageAt(["resources", kind.name]), "Show all"),
      ],
      actions: [columnChooser(kind.columns, usualColumns(kind)), csv],
    }),
    h(
      "div.toolbar",
      null,
      searchBox("Search by name"),
      namespaces,
      textBox(
        "where",
        `where ${kind.name === "pods" ? "restarts>5" : "created_at>-1h"}`,
        "Conditions, joined by commas: = != < <= > >= ~ !~",
      ),
      textBox("labelSelector", "labels app=web", "A label selector, as kubectl takes it"),
    ),
    content,
  ];
  return { title: plural(kind), body };
}

/** @param {View} view @param {Kind} kind */
async function namespaceChoice(view, kind) {
  const address = view.address(["resources", kind.name], { limit: 0, facets: "namespace", at: null });
  const answer = await remembered(address, 30).catch(() => null);
  const names = Object.keys(answer?.facets.namespace ?? {}).sort();
  return select("namespace", "Namespace", [["", "All namespaces"], ...names.map((name) => [name])]);
}

/** @param {View} view @param {Kind} kind @param {string[]} names @param {Query & {sort: string}} query */
async function results(view, kind, names, query) {
  const facets = facetColumn(kind);
  // The counts leave out the choice among their own values, so that more can be added to it.
  const where = conditions(facets);
  const isApart = where !== query.where;
  const [page, counted] = await Promise.all([
    view.list(kind.name, { ...query, ...paging(), fields: fieldsFor(kind, names), facets: isApart ? null : facets }),
    isApart && view.list(kind.name, { ...query, where, facets, limit: 0 }),
  ]);
  const isNarrowed = Object.entries(query).some(([key, value]) => key !== "sort" && value);
  const nothing = isNarrowed
    ? empty("Nothing matches", link(pageAt(["resources", kind.name]), "Clear the filters"))
    : empty(`No ${plural(kind).toLowerCase()}`, [
        "If you expected some, see whether they are ",
        link(pageAt(["status"]), "synced"),
        ".",
      ]);
  const rows = page.total > 0 ? [table(objectColumns(kind, names), page.items, query), pager(page.total)] : nothing;
  const counts = (counted || page).facets[facets];
  return {
    total: page.total,
    content: [(isNarrowed || page.total > 0) && facetBar(kind, counts), h("section.panel", null, rows)],
  };
}
