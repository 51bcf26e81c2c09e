// The side bar.

import { pageAt, param } from "../lib/address.js";
import { seesCapacity } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";

const PAGES = {
  "": "Overview",
  namespaces: "Usage",
  nodes: "Capacity",
  applications: "Applications",
  changes: "Changes",
  reports: "Reports",
  sql: "SQL",
  status: "Sync status",
};

/** Kinds by their plurals. Any other is under the last heading. */
const GROUPS = {
  Workloads:
    "pods deployments statefulsets daemonsets jobs cronjobs replicasets horizontalpodautoscalers poddisruptionbudgets",
  Cluster: "nodes namespaces events resourcequotas limitranges",
  Network: "services ingresses",
  Storage: "persistentvolumeclaims persistentvolumes storageclasses",
  Configuration: "configmaps secrets",
  Access: "serviceaccounts roles rolebindings clusterroles clusterrolebindings",
};

export function brand() {
  return h(
    "a.brand",
    { href: pageAt([]) },
    h("img", { src: "/assets/icon.svg", alt: "", width: 24, height: 24 }),
    "kubetables",
  );
}

/** @param {Kind[]} kinds Those that the caller may list. @param {Caller | null} caller @param {string[]} steps The page's path. */
export function navigation(kinds, caller, steps) {
  const shownKind = steps[0] === "objects" ? steps[2] : steps[0] === "resources" && steps[1];
  const closed = [caller?.role !== "admin" && "sql", !seesCapacity(caller) && "nodes"];
  const offered = Object.entries(PAGES).filter(([step]) => !closed.includes(step));
  const pages = offered.map(([step, text]) =>
    h("a", { href: pageAt(step ? [step] : []), "aria-current": step === (steps[0] ?? "") && "page" }, text),
  );
  const rest = new Set(kinds);
  const take = (/** @type {string} */ plural) => {
    const kind = [...rest].find((kind) => kind.plural === plural);
    return kind && rest.delete(kind) ? [kind] : [];
  };
  /** @param {string} title @param {Kind[]} members */
  const group = (title, members) => {
    const links = members.map((kind) => {
      const href = pageAt(["resources", kind.name], { namespace: kind.namespaced ? param("namespace") : null });
      return h("a", { href, title: kind.name, "aria-current": kind.name === shownKind && "page" }, plural(kind));
    });
    const open = title === "Workloads" || members.some((kind) => kind.name === shownKind);
    return links.length > 0 && h("details", { key: title, open }, h("summary", null, title), links);
  };
  const groups = Object.entries(GROUPS).map(([title, plurals]) => group(title, plurals.split(" ").flatMap(take)));
  return h("nav", { "aria-label": "Pages" }, pages, groups, group("Custom kinds", [...rest]));
}
