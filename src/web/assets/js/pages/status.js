// The state of sync, stream by stream.

import { objectAt, pageAt, param } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";
import { ago, badge, column, columns, nameColumn } from "../parts/cells.js";
import { empty, heading, panel } from "../parts/panel.js";
import { table } from "../parts/table.js";

/** @param {Row} stream */
export function isBehind({ state, synced_at }) {
  return state !== "live" && !(state === "missing" && synced_at === null);
}

/** @type {Column[]} */
const STREAM_COLUMNS = [
  nameColumn((row) => pageAt(["resources", row.resource], { cluster: row.cluster }), "resource"),
  ...columns({ state: "text", objects: "int" }),
  { name: "namespace", label: "Namespace", style: "place", show: (row) => row.namespace ?? "all" },
  {
    name: "synced_at",
    label: "Current as of",
    style: "numeric",
    show: (row) => (row.synced_at ? [ago(row.synced_at, Date.now()), " ago"] : "never"),
  },
  { name: "error", label: "Cause", style: "wrapped", show: (row) => row.error },
];

/** @type {Column[]} */
const PROBLEM_COLUMNS = [
  nameColumn((row) => objectAt(row.resource, row)),
  ...columns({ resource: "text", namespace: "text", cluster: "text" }),
  { ...column({ name: "problem", type: "text" }), style: "wrapped", show: (row) => row.problem },
];

/** @param {View} view @returns {Promise<Page>} */
export async function status(view) {
  const answer = await view.get(["status"], { cluster: null, at: null });
  /** @type {Row[][]} */
  const [streams, problems] = [answer.streams, answer.problems].map((rows) =>
    rows.filter((/** @type {Row} */ row) => !param("cluster") || row.cluster === param("cluster")),
  );
  const clusters = [...Map.groupBy(streams, (stream) => stream.cluster)];
  const panels = clusters.map(([name, own], index) => {
    const behind = own.filter(isBehind);
    const objects = own.reduce((sum, stream) => sum + stream.objects, 0);
    const state = behind.length > 0 ? badge(`${number(behind.length)} not live`, "warn") : badge("live");
    const summary = h("span.summary", null, `${counted(own.length, "stream")}, ${counted(objects, "object")}`, state);
    const rows = [...behind, ...own.filter((stream) => !isBehind(stream))];
    const open = index === 0 || (behind.length > 0 && index < 10);
    return h(
      "details.panel",
      { key: name, open },
      h("summary", null, h("h2", null, name), summary),
      table(STREAM_COLUMNS, rows),
    );
  });
  const body = [
    heading("Sync status", {
      below: "A stream is one kind in one cluster. Only a live stream is known to be current.",
    }),
    panels.length > 0
      ? panels
      : empty("Nothing is synced yet", "Start kubetables run or kubetables sync on this store."),
    problems.length > 0 && panel("Objects with a field that could not be read", table(PROBLEM_COLUMNS, problems)),
  ];
  return { title: "Sync status", body, isTimeless: true };
}
