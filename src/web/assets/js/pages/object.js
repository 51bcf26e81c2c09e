// One object: its summary and relations, its YAML, and its changes.

import { changed, pageAt, param } from "../lib/address.js";
import { kinds, quote } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { yamlLines, yamlText } from "../lib/yaml.js";
import { badge, namespaceLink } from "../parts/cells.js";
import { timeline } from "../parts/changes.js";
import { switcher } from "../parts/controls.js";
import { empty, heading, link, loadedPanel, panel, refused } from "../parts/panel.js";
import { cursorLinks } from "./changes.js";
import { summary } from "./summary.js";

const TABS = [
  ["summary", "Summary"],
  ["yaml", "YAML"],
  ["timeline", "Timeline"],
];

/** @param {View} view @param {string[]} steps @returns {Promise<Page>} */
export async function object(view, ...[cluster, kindName, place, name]) {
  const kind = (await kinds()).find((kind) => kind.name === kindName);
  if (!kind)
    return { title: name, body: empty(`There is no kind ${kindName}`, link(pageAt(["status"]), "See what is synced")) };
  const scope = { cluster, namespace: kind.namespaced ? place : null };
  const query = { ...scope, where: `name=${quote(name)}`, limit: 1 };
  const [row] = (await view.list(kind.name, query)).items;
  const body = async () => (await view.list(kind.name, { ...query, view: "object" })).items[0] ?? {};
  const content = async () => {
    if (param("tab") === "timeline")
      return loadedPanel("Changes, newest first", history(view, ["history", kind.name, name], scope));
    if (!row) return absent(kind);
    return param("tab") === "yaml" ? yaml(await body()) : summary(view, kind, row, await body());
  };
  const above = [
    link(pageAt(["resources", kind.name]), plural(kind)),
    h("span", null, cluster),
    kind.namespaced && namespaceLink(scope),
  ];
  const title = [name, row ? row.status && badge(row.status) : badge("not present", "quiet")];
  return {
    title: name,
    body: [heading(title, { above }), switcher("tabs", "tab", TABS), await content().catch(refused)],
  };
}

/** @param {Kind} kind */
function absent(kind) {
  const title = `This ${kind.kind} ${param("at") ? "did not exist at that time" : "does not exist now"}`;
  return empty(title, [
    "Its ",
    link(changed({ tab: "timeline", at: null }), "timeline"),
    " shows when it came and went.",
  ]);
}

/** @param {Row} body */
function yaml(body) {
  const lines = yamlLines(body).map((line) =>
    h(
      "span.line",
      null,
      line.map(({ text, role }) => (role ? h("span", { class: role }, text) : text)),
      "\n",
    ),
  );
  // Browsers offer the clipboard only over HTTPS and on loopback.
  const copy =
    isSecureContext &&
    h("button.button", { type: "button", onclick: () => navigator.clipboard.writeText(`${yamlText(body)}\n`) }, "Copy");
  return panel("As stored, with secret values masked", h("pre.yaml", { tabindex: 0 }, lines), copy);
}

/** @param {View} view @param {string[]} steps @param {Query} scope */
async function history(view, steps, scope) {
  const page = await view.get(steps, { ...scope, at: null, cursor: param("cursor"), limit: 30 });
  return [page.items.length > 0 ? timeline(page.items) : empty("No changes are kept"), cursorLinks(page)];
}
