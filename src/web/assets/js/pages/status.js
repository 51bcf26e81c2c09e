// The state of sync, stream by stream.

import { objectAt, pageAt } from "../lib/address.js";
import { caller } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";
import { ago, badge, column, columns, nameColumn, tag } from "../parts/cells.js";
import { empty, heading, panel } from "../parts/panel.js";
import { table } from "../parts/table.js";

/** @param {Row} stream */
function isBehind({ state, synced_at }) {
  return state !== "live" && !(state === "missing" && synced_at === null);
}

/** @type {Column} */
const CAUSE = { name: "error", label: "Cause", style: "wrapped", show: (row) => row.error };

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
  CAUSE,
];

/** @type {Column[]} */
const PROBLEM_COLUMNS = [
  nameColumn((row) => objectAt(row.resource, row)),
  ...columns({ resource: "text", namespace: "text", cluster: "text" }),
  { ...column({ name: "problem", type: "text" }), style: "wrapped", show: (row) => row.problem },
];

/** @type {Column[]} */
const FAILURE_COLUMNS = [
  ...columns({ reactor: "text", cluster: "text", subject: "text", task: "text", attempts: "int" }),
  CAUSE,
];

/** @param {View} view @returns {Promise<Page>} */
export async function status(view) {
  const [answer, { items }, who] = await Promise.all([
    view.get(["status"], { cluster: null, clusterSelector: null, at: null }),
    view.get(["clusters"], { at: null }),
    caller(),
  ]);
  const chosen = new Map(items.map((cluster) => [cluster.name, cluster]));
  /** @type {Row[][]} */
  const [streams, problems, failures] = [answer.streams, answer.problems, answer.failures].map((rows) =>
    rows.filter((/** @type {Row} */ row) => chosen.has(row.cluster)),
  );
  const clusters = [...Map.groupBy(streams, (stream) => stream.cluster)];
  const panels = clusters.map(([name, own], index) => {
    const behind = own.filter(isBehind);
    const objects = own.reduce((sum, stream) => sum + stream.objects, 0);
    const state = behind.length > 0 ? badge(`${number(behind.length)} not live`, "warn") : badge("live");
    const summary = h("span.summary", null, `${counted(own.length, "stream")}, ${counted(objects, "object")}`, state);
    const rows = [...behind, ...own.filter((stream) => !isBehind(stream))];
    const tags = Object.entries(chosen.get(name)?.labels ?? {}).map(([key, value]) => tag(key, value));
    const open = index === 0 || (behind.length > 0 && index < 10);
    return h(
      "details.panel",
      { key: name, open },
      h("summary", null, h("h2", null, name), summary),
      tags.length > 0 && h("div.tags", null, tags),
      table(STREAM_COLUMNS, rows),
    );
  });
  const nothing =
    who.role === "admin"
      ? empty("Nothing is synced here yet", "Start kubetables run or kubetables sync on this store.")
      : empty("Nothing that your token may list is synced");
  const body = [
    heading("Sync status", {
      below: "A stream is one kind in one cluster. Only a live stream is known to be current.",
    }),
    failures.length > 0 && panel("Writes that failed, and will be tried again", table(FAILURE_COLUMNS, failures)),
    panels.length > 0 ? panels : nothing,
    problems.length > 0 && panel("Objects with a field that could not be read", table(PROBLEM_COLUMNS, problems)),
  ];
  return { title: "Sync status", body, isTimeless: true };
}
