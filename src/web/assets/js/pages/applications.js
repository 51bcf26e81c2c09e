// Helm releases: their list, and what one of them runs.

import { pageAt, param } from "../lib/address.js";
import { kinds, mayList } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, number, plural } from "../lib/format.js";
import { ago, badge, cell, column, columns, nameColumn, namespaceLink } from "../parts/cells.js";
import { searchBox, textBox } from "../parts/controls.js";
import { kindNameColumn, objectColumns, usualColumns } from "../parts/objects.js";
import { empty, facts, heading, link, notes, panel, refused } from "../parts/panel.js";
import { pager, paging, table } from "../parts/table.js";

const PARTS = ["deployments", "statefulsets", "daemonsets", "services", "ingresses"];
const SHOWN_ELSEWHERE = ["cluster", "namespace", "name", "display_name", "status", "partial"];
const NAME = nameColumn((row) => pageAt(["applications", row.cluster, row.namespace, row.name]));

/** @param {View} view @returns {Promise<Page>} */
export async function applications(view) {
  const query = { search: param("search"), where: param("where"), sort: param("sort") || "name" };
  const content = await view.get(["applications"], { ...query, ...paging() }).then((page) => {
    const fields = page.columns.filter((/** @type {Field} */ own) => own.visibility === "brief" && own.name !== "name");
    const rows = [table([NAME, ...fields.map(column)], page.items, query), pager(page.total)];
    const nothing = empty("No applications", "Helm releases that match the filters appear here.");
    return [notes(page), h("section.panel", null, page.total > 0 ? rows : nothing)];
  }, refused);
  const where = textBox("where", "where status=failed", "Conditions on the columns, joined by commas");
  const body = [
    heading("Applications", { below: "Each Helm release, at its latest revision." }),
    h("div.toolbar", null, searchBox("Search by name"), where),
    content,
  ];
  return { title: "Applications", body };
}

/** @param {View} view @param {string[]} steps @returns {Promise<Page>} */
export async function application(view, ...[cluster, namespace, name]) {
  const place = { cluster, namespace };
  const [answer, known] = await Promise.all([view.get(["applications", name], { ...place, at: null }), kinds()]);
  const { application: own, revisions, objects } = answer;
  const shown = Object.keys(own).filter((key) => own[key] !== null && !SHOWN_ELSEWHERE.includes(key));
  const detail = (/** @type {string} */ name) =>
    name.endsWith("_at")
      ? [ago(own[name]), " ago"]
      : cell({ name, type: Array.isArray(own[name]) ? "list" : "text" }, own);
  const details = facts(shown.map((name) => [label(name), detail(name)]));
  const parts = PARTS.map((part) => {
    const kind = known.find((kind) => kind.plural === part);
    return (
      kind &&
      answer[part]?.length > 0 &&
      panel(
        plural(kind),
        table(
          objectColumns(
            kind,
            usualColumns(kind).filter((name) => !(name in place)),
          ),
          answer[part],
        ),
      )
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
  const cause = (await mayList("secrets", namespace)) ? "Secrets are not synced" : "your token may not list Secrets";
  const body = [
    heading([own.display_name ?? name, own.status && badge(own.status)], { above }),
    own.partial && h("p.notice", null, `This release is known only from its objects, since ${cause}.`),
    panel("Details", details),
    parts,
    !own.partial &&
      h(
        "div.pair",
        null,
        panel("Revisions", table(history, revisions)),
        panel(
          "Objects",
          table([...columns({ kind: "text" }), kindNameColumn(known, place)], objects),
          number(objects.length),
        ),
      ),
  ];
  return { title: name, body, isTimeless: true };
}
