// One namespace: its quotas, its requests over time, and its workloads.

import { objectAt, pageAt, param, shownTime } from "../lib/address.js";
import { mayList } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { amountOf, bytes, cores, cpu, number } from "../lib/format.js";
import { switcher } from "../parts/controls.js";
import { gauge } from "../parts/meter.js";
import { relatedPanel } from "../parts/objects.js";
import { empty, figure, heading, link, loadedPanel, panel } from "../parts/panel.js";
import { timeChart } from "../parts/timechart.js";
import { WORKLOADS } from "./changes.js";

const SPANS = [
  ["168", "Week"],
  ["24", "Day"],
  ["1", "Hour"],
];

/** @param {View} view @param {string[]} steps @returns {Promise<Page>} */
export async function namespace(view, ...[cluster, name]) {
  const scope = { cluster, namespace: name };
  const [{ items }, charts, ...workloads] = await Promise.all([
    view.get(["usage"], scope),
    loadedPanel("Requests over time", series(view, scope), switcher("segments", "hours", SPANS)),
    ...[...WORKLOADS, "cronjobs.batch"].map((kind) => relatedPanel(view, kind, scope, "name")),
  ]);
  const above = [link(pageAt(["namespaces"]), "Usage"), h("span", null, cluster)];
  const own = objectAt("namespaces", { cluster, name });
  const actions = (await mayList("namespaces", name)) && h("a.button", { href: own }, "Labels and YAML");
  const [usage] = items;
  if (!usage)
    return { title: name, body: [heading(name, { above, actions }), empty("There is no such namespace at this time")] };
  /** @param {string} title @param {string} key @param {(value: number) => string} show */
  const total = (title, key, show, kind = "pods") =>
    figure(title, usage[key] === null ? "unknown" : show(usage[key]), null, pageAt(["resources", kind], scope));
  const figures = [
    total("Pods", "pods", number),
    total("Services", "services", number, "services"),
    total("CPU requested", "cpu_request_millis", cores),
    total("Memory requested", "memory_request_bytes", bytes),
  ];
  const body = [
    heading(name, { above, actions }),
    h("div.figures", null, figures),
    (await mayList("resourcequotas", name)) && panel("Quota", quotas(usage.resources)),
    charts,
    workloads,
  ];
  return { title: name, body };
}

/** @param {Record<string, Row>} resources */
function quotas(resources) {
  const limited = Object.entries(resources).filter(([, { hard }]) => hard !== null);
  const gauges = limited.map(([name, { used, hard, percent }]) =>
    gauge(name, `${used === null ? "unknown" : amountOf(name)(used)} of ${amountOf(name)(hard)}`, percent),
  );
  return gauges.length > 0
    ? h("div.gauges.abreast", null, gauges)
    : empty("No quota", "No ResourceQuota limits this namespace.");
}

/** @param {View} view @param {Query} scope */
async function series(view, scope) {
  // A whole minute keeps the points, and the answer's ETag, the same between refreshes.
  const to = param("at") ? shownTime() : Math.floor(Date.now() / 60_000 - 0.5) * 60_000;
  const period = [to - Number(param("hours") || SPANS[0][0]) * 3_600_000, to].map((time) => new Date(time).toJSON());
  const { items } = await view.get(["usage", "series"], { ...scope, at: null, from: period[0], to: period[1] });
  if (items.length < 2) return empty("Too little history", "Choose a shorter period, or come back later.");
  const points = (/** @type {string} */ key) =>
    items.map((row) => ({ at: row.at, value: row.observed ? row[key] : null, limit: row.hard[key] }));
  return h(
    "div.charts",
    null,
    timeChart("CPU", points("cpu_request_millis"), cpu),
    timeChart("Memory", points("memory_request_bytes"), bytes),
  );
}
