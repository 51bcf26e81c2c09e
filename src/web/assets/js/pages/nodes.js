// The capacity map: every node, coloured by how much of it is requested.

import { objectAt, pageAt, param } from "../lib/address.js";
import { quote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, number, percent } from "../lib/format.js";
import { badge } from "../parts/cells.js";
import { searchBox, select, switcher } from "../parts/controls.js";
import { gauge } from "../parts/meter.js";
import { empty, heading, link, notes, panel } from "../parts/panel.js";

const MOST_NODES = 5000;
/** Up to this many nodes each get a card. More get a square. */
const MOST_CARDS = 60;
/** The share at which each colour begins. */
const LEVELS = [0, 20, 40, 60, 80, 95];

/** @type {Record<string, (node: Row) => number>} */
const SHARES = {
  cpu: (node) => node.cpu_percent ?? 0,
  memory: (node) => node.memory_percent ?? 0,
  pods: (node) => (100 * node.pods) / (node.pods_allocatable || Number.POSITIVE_INFINITY),
};
const MEASURES = [
  ["cpu", "CPU"],
  ["memory", "Memory"],
  ["pods", "Pods"],
];
const GROUPS = [
  ["", "By cluster"],
  ["pool", "By pool"],
  ["zone", "By zone"],
  ["instance_type", "By instance type"],
];

/** @param {View} view @returns {Promise<Page>} */
export async function nodes(view) {
  const where = param("search") && `node~${quote(param("search"))}`;
  const answer = await view.get(["reports", "node_capacity"], { where, limit: MOST_NODES });
  const { items, total } = answer;
  const share = Object.hasOwn(SHARES, param("measure")) ? SHARES[param("measure")] : SHARES.cpu;
  const groups = Map.groupBy(items, (node) =>
    [node.cluster, param("by") && (node[param("by")] ?? "none")].filter(Boolean).join(" · "),
  );
  const isDense = items.length > MOST_CARDS;
  const panels = [...groups.keys()].sort().map((name) => {
    const members = groups.get(name) ?? [];
    const troubled = members.filter((node) => node.status !== "running").length;
    const mean = members.reduce((sum, node) => sum + share(node), 0) / members.length;
    const summary = [
      `${counted(members.length, "node")}, ${percent(mean)} on average`,
      troubled > 0 && badge(`${number(troubled)} unhealthy or cordoned`, "warn"),
    ];
    const tiles = members.map((node) => (isDense ? square : card)(node, share(node)));
    return panel(name, h(isDense ? "div.squares" : "div.cards", null, tiles), h("span.summary", null, summary));
  });
  const body = [
    heading(["Capacity", h("span.total", null, counted(total, "node"))], {
      below:
        total > items.length
          ? `Only the first ${number(MOST_NODES)} are drawn. Choose a cluster.`
          : "What pods request of each node.",
      actions: h("a.button", { href: pageAt(["reports", "node_capacity"]) }, "As a table"),
    }),
    h(
      "div.toolbar",
      null,
      searchBox("Search by name"),
      select("by", "Group the nodes", GROUPS),
      switcher("segments", "measure", MEASURES),
      legend(),
    ),
    notes(answer),
    panels.length > 0
      ? panels
      : empty("No nodes", ["Clear the search, or see whether nodes are ", link(pageAt(["status"]), "synced"), "."]),
  ];
  return { title: "Capacity", body };
}

/** @param {number} share */
function heat(share) {
  return `heat-${LEVELS.findLastIndex((level) => share >= level)}`;
}

function legend() {
  const steps = LEVELS.map((level) => h("span", null, h("i.square", { class: heat(level) }), `${level}%`));
  return h("div.scale", null, steps, h("span", null, h("i.square.heat-0", null, "×"), "unhealthy or cordoned"));
}

/** @param {Row} node */
function address(node) {
  return objectAt("nodes", { cluster: node.cluster, name: node.node });
}

/** A thousand tab stops would trap the keyboard, so the table is its way in. @param {Row} node @param {number} share */
function square(node, share) {
  const title = `${node.node}: ${node.status}\n${MEASURES.map(([key, name]) => `${name} ${percent(SHARES[key](node))}`).join(", ")}`;
  const props = { key: node.node, href: address(node), class: heat(share), title, tabindex: -1 };
  return h("a.square", props, node.status !== "running" && "×");
}

/** @param {Row} node @param {number} share */
function card(node, share) {
  return h(
    "a.card.node",
    { key: node.node, href: address(node) },
    h(
      "header",
      null,
      h("i.square", { class: heat(share) }, node.status !== "running" && "×"),
      h("strong", null, node.node),
    ),
    MEASURES.map(([key, name]) => gauge(name, null, SHARES[key](node))),
    node.status === "running"
      ? h("span.none", null, [counted(node.pods, "pod"), node.instance_type].filter(Boolean).join(" · "))
      : badge(node.status),
  );
}
