// The fleet at a glance.

import { changed, objectAt, pageAt } from "../lib/address.js";
import { caller, mayList, seesCapacity } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { amountOf, bytes, cores, counted, number, percent } from "../lib/format.js";
import { badge, column, nameColumn, namespaceLink, toneOf } from "../parts/cells.js";
import { changeFeed } from "../parts/changes.js";
import { bar, gauge, pressure } from "../parts/meter.js";
import { empty, figure, heading, link, loadedPanel } from "../parts/panel.js";
import { table } from "../parts/table.js";
import { latestChanges, WORKLOADS } from "./changes.js";

const SHOWN = 6;

/** @param {View} view @returns {Promise<Page>} */
export async function overview(view) {
  const who = await caller();
  if (Object.keys(who.kinds).length === 0) {
    const nothing = empty("Your token may list nothing here", "What its cluster lets it list appears within a minute.");
    return { title: "Overview", body: [heading("Overview"), h("section.panel", null, nothing)] };
  }
  const capacity = seesCapacity(who) ? view.get(["reports", "capacity"]) : null;
  const hasQuotas = await mayList("resourcequotas");
  const workloads = WORKLOADS.filter((kind) => kind in who.kinds);
  const hasWorkloads = workloads.length > 0;
  const [figures, clusters, quotas, troubled, changes] = await Promise.all([
    headlines(view, capacity),
    capacity && loadedPanel("Clusters", capacity.then(clusterTable), link(pageAt(["nodes"]), "Capacity map")),
    hasQuotas && loadedPanel("Nearest their quota", nearestQuota(view), link(pageAt(["namespaces"]), "All namespaces")),
    hasWorkloads &&
      loadedPanel(
        "Unhealthy workloads",
        unhealthy(view, workloads),
        link(pageAt(["reports", "stuck_rollouts"]), "Stuck rollouts"),
      ),
    hasWorkloads &&
      loadedPanel("Recent changes to workloads", recent(view, workloads), link(pageAt(["changes"]), "All changes")),
  ]);
  return {
    title: "Overview",
    body: [heading("Overview"), figures, clusters, h("div.pair", null, troubled, quotas), changes],
  };
}

/** A figure that cannot be had is left out: the panels below say why. @param {View} view @param {Promise<Listing> | null} capacity */
async function headlines(view, capacity) {
  const usage = !capacity && (await mayList("pods")) ? view.get(["usage"], { by: "cluster" }) : null;
  /** @param {string} name @param {string} unit @param {(value: number) => string} show */
  const requested = async (name, unit, show) => {
    const items = (await (capacity ?? usage))?.items ?? [];
    const [used, all] = ["request", "allocatable"].map((part) => sum(items.map((row) => row[unit.replace("*", part)])));
    if (usage) return figure(name, show(used), "by these pods", pageAt(["namespaces"]));
    const share = (100 * used) / all;
    const note = [bar(share, pressure(share)), `${show(used)} of ${show(all)}`];
    return all > 0 && figure(name, percent(share), note, pageAt(["nodes"]));
  };
  const figures = await Promise.allSettled([
    health(view, "Pods", "pods"),
    health(view, "Nodes", "nodes"),
    requested("CPU requested", "cpu_*_millis", cores),
    requested("Memory requested", "memory_*_bytes", bytes),
  ]);
  return h(
    "div.figures",
    null,
    figures.map((result) => result.status === "fulfilled" && result.value),
  );
}

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {View} view @param {string} name @param {string} kind */
async function health(view, name, kind) {
  if (!(await mayList(kind))) return null;
  const { total, facets } = await view.list(kind, { limit: 0, facets: "status" });
  const notes = Object.entries({ bad: "failing", warn: kind === "pods" ? "waiting" : "unhealthy or cordoned" }).map(
    ([tone, text]) => {
      const statuses = Object.keys(facets.status).filter((status) => toneOf(status) === tone);
      const count = sum(statuses.map((status) => facets.status[status]));
      const href = pageAt(["resources", kind], { "is.status": statuses });
      return count > 0 && link(href, badge(`${number(count)} ${text}`, toneOf(statuses[0])));
    },
  );
  const note = notes.some(Boolean) ? notes : total > 0 && badge("all healthy", "good");
  return figure(name, link(pageAt(["resources", kind]), number(total)), note);
}

/** @param {Listing} capacity */
function clusterTable({ items }) {
  if (items.length === 0)
    return empty("No nodes are stored", ["See what is ", link(pageAt(["status"]), "being synced"), "."]);
  /** @param {Row} row */
  const nodes = ({ nodes, schedulable_nodes: ready }) =>
    badge(`${number(ready)} of ${number(nodes)} schedulable`, ready < nodes ? "warn" : "good");
  /** @param {string} label @param {string} name @param {string} unit @param {(value: number) => string} show @returns {Column} */
  const load = (label, name, unit, show) => ({
    name,
    label,
    style: "load",
    show: (row) =>
      gauge(
        null,
        `${show(row[`${name}_request_${unit}`])} of ${show(row[`${name}_allocatable_${unit}`])}`,
        row[`${name}_percent`],
      ),
  });
  const columns = [
    nameColumn((row) => changed({ cluster: row.cluster }), "cluster"),
    { name: "nodes", label: "Nodes", show: nodes },
    column({ name: "pods", type: "int" }),
    load("CPU requested", "cpu", "millis", cores),
    load("Memory requested", "memory", "bytes", bytes),
  ];
  return table(columns, items);
}

/** @param {View} view */
async function nearestQuota(view) {
  // A namespace has a row for each limit, of which only the fullest is shown.
  const { items } = await view.get(["reports", "quota_headroom"], {
    where: "percent>=0",
    sort: "-percent",
    limit: 20 * SHOWN,
  });
  const namespaces = Map.groupBy(items, (row) => `${row.namespace} ${row.cluster}`);
  const gauges = [...namespaces.values()].slice(0, SHOWN).map(([row]) => {
    const name = [namespaceLink(row), h("span.place", null, row.cluster)];
    const show = amountOf(row.resource);
    return gauge(name, `${row.resource} ${show(row.used)} of ${show(row.hard)}`, row.percent);
  });
  return gauges.length > 0
    ? h("div.gauges", null, gauges)
    : empty("No quotas", "Namespaces with a ResourceQuota appear here.");
}

/** @param {View} view @param {string[]} kinds */
async function unhealthy(view, kinds) {
  const query = {
    where: "status=updating",
    fields: "cluster,namespace,name,ready,desired",
    sort: "ready",
    limit: SHOWN,
  };
  const pages = await Promise.all(kinds.map((kind) => view.list(kind, query)));
  const rows = pages.flatMap((page, index) => page.items.map((row) => Object.assign(row, { kind: kinds[index] })));
  if (rows.length === 0) return empty("All is well", "Every workload has the pods that it should have.");
  const lines = rows
    .sort((a, b) => a.ready / a.desired - b.ready / b.desired)
    .slice(0, SHOWN)
    .map((row) =>
      h(
        "li",
        { key: objectAt(row.kind, row) },
        h(
          "span.subject",
          null,
          link(objectAt(row.kind, row), row.name),
          h("span.place", null, `${row.namespace} · ${row.cluster}`),
        ),
        badge(`${row.ready} of ${row.desired} ready`, row.ready === 0 ? "bad" : "warn"),
      ),
    );
  const lists = pages.map(({ total }, index) => {
    const href = pageAt(["resources", kinds[index]], { "is.status": "updating" });
    return total > 0 && link(href, counted(total, kinds[index].replace("s.apps", "")));
  });
  return [h("ul.rows", null, lines), h("footer.pager", null, h("span.range", null, "Short of pods:"), lists)];
}

/** @param {View} view @param {string[]} kinds */
async function recent(view, kinds) {
  const { items } = await latestChanges(view, { kind: kinds.join(","), limit: 8 });
  return items.length > 0 ? changeFeed(items) : empty("No recent changes");
}
