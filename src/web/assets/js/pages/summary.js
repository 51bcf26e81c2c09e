// An object's summary: its columns, labels, owners, children and events.

import { pageAt } from "../lib/address.js";
import { kinds, mayList, quote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { ago, badge, cell, column, columns, tag } from "../parts/cells.js";
import { linkByKind, relatedPanel } from "../parts/objects.js";
import { empty, facts, link, loadedPanel, panel } from "../parts/panel.js";
import { table } from "../parts/table.js";

const SHOWN_ELSEWHERE = /^(cluster|namespace|name|status|labels|annotations|owner_.*|other_owners|.*_containers)$/;
const MOST_OWNERS = 5;

/** The kinds that each kind owns, directly or not. @type {Record<string, string[] | undefined>} */
const CHILDREN = {
  "deployments.apps": ["replicasets.apps", "pods"],
  "replicasets.apps": ["pods"],
  "statefulsets.apps": ["pods"],
  "daemonsets.apps": ["pods"],
  "cronjobs.batch": ["jobs.batch", "pods"],
  "jobs.batch": ["pods"],
};
const CHILDREN_OF_CUSTOM_KINDS = [
  "deployments.apps",
  "statefulsets.apps",
  "jobs.batch",
  "pods",
  "services",
  "configmaps",
  "secrets",
];
/** The parameter that lists the pods of each kind that does not own them. @type {Record<string, string | undefined>} */
const POD_RELATIONS = { nodes: "node", services: "service", persistentvolumeclaims: "claim" };

/** @param {View} view @param {Kind} kind @param {Row} row @param {Row} body */
export async function summary(view, kind, row, body) {
  const scope = { cluster: row.cluster, namespace: row.namespace };
  const isCustom = kind.group.includes(".") && !kind.group.endsWith(".k8s.io");
  const children = (CHILDREN[kind.name] ?? (isCustom ? CHILDREN_OF_CUSTOM_KINDS : [])).map((child) =>
    relatedPanel(view, child, { ...scope, ancestor: `${kind.name}/${row.name}` }),
  );
  const relation = POD_RELATIONS[kind.name];
  const hasEvents = kind.name !== "events" && (await mayList("events", row.namespace));
  const [chain, ...panels] = await Promise.all([
    owners(view, row),
    ...children,
    relation && relatedPanel(view, "pods", { ...scope, [relation]: row.name }),
    hasEvents && loadedPanel("Events", events(view, kind, row)),
  ]);
  const shown = kind.columns.filter(
    ({ name }) => !SHOWN_ELSEWHERE.test(name) && row[name] !== null && row[name]?.length !== 0,
  );
  /** @type {[string, Child][]} */
  const pairs = shown.map((field) => [
    label(field.name),
    field.type === "time" ? [ago(row[field.name]), " ago"] : cell(field, row),
  ]);
  const metadata = [chain, tags(kind, "Labels", row.labels), tags(kind, "Annotations", body.metadata?.annotations)];
  return [
    h("div.pair.uneven", null, panel("Details", facts(pairs)), h("div.stack", null, metadata)),
    kind.name === "pods" && containers(body),
    conditions(body.status?.conditions),
    panels,
  ];
}

/** Its own owners, then the owner of the first of those, and so on upwards. @param {View} view @param {Row} row */
async function owners(view, row) {
  const known = await kinds();
  const chain = [];
  for (let child = row; child?.owner_name && chain.length < MOST_OWNERS; ) {
    chain.push({ kind: child.owner_kind, name: child.owner_name }, ...(child === row ? (row.other_owners ?? []) : []));
    const kind = known.find((kind) => kind.kind === child.owner_kind);
    if (!kind) break;
    const query = { cluster: row.cluster, namespace: kind.namespaced ? row.namespace : null, limit: 1 };
    const page = await view.list(kind.name, { ...query, where: `name=${quote(child.owner_name)}` }).catch(() => null);
    child = page?.items[0] ?? {};
  }
  return (
    chain.length > 0 &&
    panel("Owners", facts(chain.map((owner) => [owner.kind, linkByKind(known, { ...row, ...owner })])))
  );
}

/** @param {Kind} kind @param {"Labels" | "Annotations"} title @param {Record<string, string> | null} pairs */
function tags(kind, title, pairs) {
  const items = Object.entries(pairs ?? {}).map(([key, value]) => {
    const href = title === "Labels" && pageAt(["resources", kind.name], { labelSelector: `${key}=${value}` });
    return tag(key, value, href);
  });
  return panel(title, h("div.tags", null, items.length > 0 ? items : h("span.none", null, "None")));
}

/** @param {Row} pod */
function containers({ spec, status }) {
  const states = [status?.initContainerStatuses, status?.containerStatuses].flat();
  const rows = [spec?.initContainers, spec?.containers]
    .flat()
    .filter(Boolean)
    .map(({ name, image, resources }) => {
      const own = states.find((state) => state?.name === name);
      const [phase, detail] = Object.entries(own?.state ?? {})[0] ?? [];
      const amounts = (/** @type {string} */ key) =>
        Object.entries(resources?.[key] ?? {}).map((pair) => pair.join(" "));
      const state = detail?.reason ?? phase;
      return {
        name,
        state,
        restarts: own?.restartCount,
        image,
        requests: amounts("requests"),
        limits: amounts("limits"),
      };
    });
  const types = { name: "text", state: "text", restarts: "int", image: "text", requests: "list", limits: "list" };
  return panel("Containers", table(columns(types), rows));
}

/** @type {Column} */
const MESSAGE = { name: "message", label: "Message", style: "wrapped", show: (row) => String(row.message ?? "") };

/** @param {unknown} list */
function conditions(list) {
  if (!Array.isArray(list) || list.length === 0) return null;
  const rows = list.map((own) => ({
    ...own,
    name: own?.type,
    holds: own?.status,
    changed_at: own?.lastTransitionTime,
  }));
  return panel(
    "Conditions",
    table([...columns({ name: "text", holds: "text", reason: "text", changed_at: "time" }), MESSAGE], rows),
  );
}

/** @param {View} view @param {Kind} kind @param {Row} row */
async function events(view, kind, row) {
  const query = {
    cluster: row.cluster,
    namespace: row.namespace,
    where: `object_kind=${quote(kind.kind)},object_name=${quote(row.name)}`,
  };
  const { items, total } = await view.list("events", { ...query, sort: "-last_seen_at", limit: 10 });
  if (total === 0) return empty("No events", "Kubernetes keeps them for about an hour.");
  const type = {
    ...column({ name: "type", type: "text" }),
    show: (/** @type {Row} */ event) => badge(event.type ?? "Normal"),
  };
  return [
    table([type, ...columns({ reason: "text", occurrences: "int", last_seen_at: "time" }), MESSAGE], items),
    total > items.length && h("footer.pager", null, link(pageAt(["resources", "events"], query), `All ${total}`)),
  ];
}
