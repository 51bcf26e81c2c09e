// What surrounds every page.

import { param, redraw } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { select } from "../parts/controls.js";
import { signOut } from "./login.js";
import { brand, navigation } from "./navigation.js";
import { pastBanner, timeControl } from "./time.js";

/** @typedef {{kinds: Kind[], clusters: Cluster[], caller: Caller | null}} Fleet */

export const updates = { arePaused: false };

/** @param {Page} page @param {string[]} steps @param {Fleet} fleet @param {Child} warning */
export function frame(page, steps, fleet, warning) {
  const bar = h(
    "div.bar",
    null,
    button("opener", "Menu", () => document.body.classList.toggle("navigating")),
    clusterChoice(fleet.clusters),
    h("div.actions", null, !param("at") && !page.isStill && liveSwitch(Boolean(warning)), timeControl()),
  );
  const isAdmin = fleet.caller?.role === "admin";
  const settings = [
    !isAdmin && fleet.caller && h("p.caller.none", { title: fleet.caller.name }, fleet.caller.name),
    h("footer", null, button("", "Light or dark", switchTheme), button("", "Sign out", signOut)),
  ];
  const isPast = param("at") && !page.isTimeless;
  return [
    h("a.skip", { href: "#content" }, "Skip to the content"),
    h("aside.side", null, brand(), navigation(fleet.kinds, fleet.caller, steps), settings),
    h(
      "div.stage",
      { class: isPast && "past" },
      h("header.top", null, bar, pastBanner(page.isTimeless ?? false), warning),
      h("main", { id: "content", key: steps.join("/"), tabindex: -1 }, page.body),
    ),
  ];
}

/** By name, and by any label that tells some clusters from others. @param {Cluster[]} clusters */
function clusterChoice(clusters) {
  const names = clusters.map(({ name }) => [name]);
  const pairs = clusters.flatMap(({ labels }) => Object.entries(labels ?? {}).map((pair) => pair.join("=")));
  const telling = [...Map.groupBy(pairs, String)].filter(([, bearers]) => bearers.length < clusters.length);
  const labels = [["", "Any labels"], ...telling.map(([pair]) => [pair]).sort()];
  return [
    select("cluster", "Cluster", names.length === 1 ? names : [["", "All clusters"], ...names]),
    (telling.length > 0 || param("clusterSelector")) && select("clusterSelector", "The clusters' labels", labels),
  ];
}

/** @param {string} style @param {string} text @param {() => unknown} onclick */
function button(style, text, onclick) {
  return h("button.button", { type: "button", class: style, onclick }, text);
}

/** @param {boolean} isStale */
function liveSwitch(isStale) {
  const toggle = () => {
    updates.arePaused = !updates.arePaused;
    redraw();
  };
  if (updates.arePaused) return button("live quiet", "Paused", toggle);
  return button(isStale ? "live warn" : "live good", isStale ? "Behind" : "Live", toggle);
}

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
}

/** Switching back to the system's own scheme follows the system again. */
function switchTheme() {
  if (localStorage.getItem("theme")) localStorage.removeItem("theme");
  else localStorage.setItem("theme", matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark");
  applyTheme();
}
