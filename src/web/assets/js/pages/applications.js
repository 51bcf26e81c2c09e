// Helm releases: their list, and what one of them runs.

import { pageAt, param } from "../lib/address.js";
import { kinds } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, number, plural, prose } from "../lib/format.js";
import { badge, cell, column, columns, nameColumn, namespaceLink } from "../parts/cells.js";
import { searchBox, textBox } from "../parts/controls.js";
import { kindNameColumn, objectColumns, usualColumns } from "../parts/objects.js";
import { empty, facts, heading, link, panel, refused } from "../parts/panel.js";
import { pager, paging, table } from "../parts/table.js";

const PARTS = ["deployments", "statefulsets", "daemonsets", "services", "ingresses"];
const NAME = nameColumn((row) => pageAt(["applications", row.cluster, row.namespace, row.name]));

/** @param {View} view @returns {Promise<Page>} */
export async function applications(view) {
  const query = { search: param("search"), where: param("where"), sort: param("sort") || "name" };
  const content = await view.get(["applications"], { ...query, ...paging() }).then((page) => {
    const fields = page.columns.filter((/** @type {Field} */ own) => own.visibility === "brief" && own.name !== "name");
    const rows = [table([NAME, ...fields.map(column)], page.items, query), pager(page.total)];
    const nothing = empty("No applications", "Helm releases that match the filters appear here.");
    return [
      page.notes.map((/** @type {string} */ note) => h("p.notice", null, prose(note))),
      h("section.panel", null, page.total > 0 ? rows : nothing),
    ];
  }, refused);
  const where = textBox("where", "where status=failed", "Conditions on the columns, joined by commas");
  const body = [
    heading("Applications", { below: "Helm releases." }),
    h("div.toolbar", null, searchBox("Search by name"), where),
    content,
  ];
  return { title: "Applications", body };
}

/** @param {View} view @param {string[]} steps @returns {Promise<Page>} */
export async function application(view, ...[cluster, namespace, name]) {
  const [answer, known] = await Promise.all([
    view.get(["applications", name], { cluster, namespace, at: null }),
    kinds(),
  ]);
  const { application: own, revisions, objects } = answer;
  const shown = Object.keys(own).filter(
    (key) => own[key] !== null && !["cluster", "namespace", "name", "status"].includes(key),
  );
  const details = facts(
    shown.map((name) => [label(name), cell({ name, type: name.endsWith("_at") ? "time" : "text" }, own)]),
  );
  const parts = PARTS.map((part) => {
    const kind = known.find((kind) => kind.plural === part);
    return (
      kind &&
      answer[part]?.length > 0 &&
      panel(plural(kind), table(objectColumns(kind, usualColumns(kind)), answer[part]))
    );
  });
  const history = columns({
    revision: "int",
    status: "text",
    chart_version: "text",
    app_version: "text",
    updated_at: "time",
  });
  const above = [link(pageAt(["applications"]), "Applications"), h("span", null, cluster), namespaceLink(own)];
  const body = [
    heading([own.display_name ?? name, own.status && badge(own.status)], { above }),
    own.partial && h("p.notice", null, "This release is known only from its objects, since Secrets are not synced."),
    panel("Details", details),
    parts,
    h(
      "div.pair",
      null,
      panel("Revisions", table(history, revisions)),
      panel(
        "Objects",
        table([...columns({ kind: "text" }), kindNameColumn(known, { cluster, namespace })], objects),
        number(objects.length),
      ),
    ),
  ];
  return { title: name, body, isTimeless: true };
}
