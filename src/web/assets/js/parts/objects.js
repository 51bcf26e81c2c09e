// Tables of one kind's objects.

import { objectAt, pageAt } from "../lib/address.js";
import { kinds, mayList } from "../lib/api.js";
import { number, plural } from "../lib/format.js";
import { column, nameColumn } from "./cells.js";
import { link, panel, refused } from "./panel.js";
import { table } from "./table.js";

/** What a wider screen than a terminal has room for. @type {Record<string, string[] | undefined>} */
const ALSO_SHOWN = { pods: ["node", "cpu_request_millis", "memory_request_bytes"], "deployments.apps": ["images"] };

/** The columns that a list starts with, the name first. @param {Kind} kind */
export function usualColumns(kind) {
  const isUsual = (/** @type {Field} */ field) =>
    field.visibility === "brief" || ALSO_SHOWN[kind.name]?.includes(field.name);
  const names = kind.columns.filter(isUsual).map((field) => field.name);
  const places = kind.namespaced ? ["namespace", "cluster"] : ["cluster"];
  return [...new Set(["name", ...names.filter((name) => name === "status"), ...places, ...names])];
}

/** The `fields` that these columns and their links need. @param {Kind} kind @param {string[]} names */
export function fieldsFor(kind, names) {
  return [...new Set(["cluster", ...(kind.namespaced ? ["namespace"] : []), "name", ...names])].join(",");
}

/** @param {Kind} kind @param {string[]} names */
export function objectColumns(kind, names) {
  const address = (/** @type {Row} */ row) =>
    kind.name === "namespaces" ? pageAt(["namespaces", row.cluster, row.name]) : objectAt(kind.name, row);
  return names.map((name) => {
    if (name === "name") return nameColumn(address);
    return column(kind.columns.find((field) => field.name === name) ?? { name, type: "text" });
  });
}

/**
 * The first few objects that match, with a link to them all. It is nothing if none does.
 * @param {View} view @param {string} name The kind's. @param {Query} query @param {string} [sort]
 */
export async function relatedPanel(view, name, query, sort) {
  const kind = (await kinds()).find((kind) => kind.name === name);
  if (!kind || !(await mayList(name, query.namespace))) return null;
  const names = usualColumns(kind).filter((column) => column !== "cluster" && !query[column]);
  try {
    const { items, total } = await view.list(name, { ...query, sort, limit: 10, fields: fieldsFor(kind, names) });
    const all = link(pageAt(["resources", name], query), total > items.length ? `All ${number(total)}` : "Open list");
    return total > 0 && panel(plural(kind), table(objectColumns(kind, names), items), all);
  } catch (error) {
    return panel(plural(kind), refused(error));
  }
}

/** The link to an object that is named by its kind, as owners and events name them. @param {Kind[]} known @param {Row} row */
export function linkByKind(known, row) {
  const matches = known.filter((kind) => kind.kind === row.kind);
  const kind = matches.find((kind) => row.apiVersion?.startsWith(`${kind.group}/`)) ?? matches[0];
  return kind ? link(objectAt(kind.name, { ...row, namespace: kind.namespaced && row.namespace }), row.name) : row.name;
}

/** The names of rows that each have a `kind`. @param {Kind[]} known @param {Row} place For rows that name none. @returns {Column} */
export function kindNameColumn(known, place) {
  const show = (/** @type {Row} */ row) =>
    linkByKind(known, { ...place, ...row, namespace: row.object_namespace ?? row.namespace ?? place.namespace });
  return { name: "name", label: "Name", style: "subject", isSortable: true, show };
}
