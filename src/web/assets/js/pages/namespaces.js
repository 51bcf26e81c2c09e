// What every namespace holds and requests.

import { pageAt, param } from "../lib/address.js";
import { mayList } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { column, columns, nameColumn } from "../parts/cells.js";
import { empty, heading, link } from "../parts/panel.js";
import { pager, paging, table } from "../parts/table.js";

const COLUMNS = [
  nameColumn((row) => pageAt(["namespaces", row.cluster, row.namespace]), "namespace"),
  ...columns({ cluster: "text", pods: "int", deployments: "int", services: "int" }),
  ...columns({ cpu_request_millis: "millis", memory_request_bytes: "bytes", quota_percent: "real" }),
  { ...column({ name: "quota_resource", type: "text" }), label: "Tightest limit", isSortable: false },
];

/** @param {View} view @returns {Promise<Page>} */
export async function namespaces(view) {
  const sort = param("sort") || "-quota_percent";
  const { items, total } = await view.get(["usage"], { sort, ...paging() });
  const nothing = empty("No namespaces", ["See what is ", link(pageAt(["status"]), "being synced"), "."]);
  const search = h("a.button", { href: pageAt(["resources", "namespaces"]) }, "Search namespaces");
  const body = [
    heading(["Usage", h("span.total", null, number(total))], {
      below: "What each namespace requests, and how near it is to a quota.",
      actions: (await mayList("namespaces")) && search,
    }),
    h("section.panel", null, total > 0 ? [table(COLUMNS, items, { sort }), pager(total)] : nothing),
  ];
  return { title: "Usage", body };
}
