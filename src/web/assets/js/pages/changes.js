// What changed: the latest entries of the log, or the net difference over a period.

import { changed, param, shownTime } from "../lib/address.js";
import { caller, kinds } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { changeFeed } from "../parts/changes.js";
import { select } from "../parts/controls.js";
import { empty, heading, refused } from "../parts/panel.js";

export const WORKLOADS = ["deployments.apps", "statefulsets.apps", "daemonsets.apps"];
const PERIODS = [
  ["1", "Net change over an hour"],
  ["6", "Net change over 6 hours"],
  ["24", "Net change over a day"],
];

/**
 * The log has no past of its own, so the past shows the difference over the hours before it.
 * @param {View} view @param {Query} query @returns {Promise<Listing>}
 */
export async function latestChanges(view, query, hours = Number(param("hours")) || (param("at") ? 1 : 0)) {
  if (hours === 0) return view.get(["changes"], { ...query, order: "newest" });
  const from = param("at") ? new Date(shownTime() - hours * 3_600_000).toISOString() : `-${hours}h`;
  const page = await view.get(["diff"], { ...query, at: null, from, to: param("at") });
  return { ...page, items: page.items.map((row) => ({ ...row, seq: row.uid, observed_at: row.last_changed_at })) };
}

/** @param {Listing} page */
export function cursorLinks({ next_cursor: cursor }) {
  const first = h("a.button", { rel: "prev", href: param("cursor") ? changed({}) : null }, "First");
  const next = h("a.button", { rel: "next", href: cursor && changed({ cursor }) }, "Next");
  return (cursor || param("cursor")) && h("footer.pager", null, h("span.range"), first, next);
}

/** @param {View} view @returns {Promise<Page>} */
export async function changes(view) {
  const query = { kind: param("kind"), namespace: param("namespace"), cursor: param("cursor"), limit: 50 };
  const content = await latestChanges(view, query).then(
    (page) => [
      page.items.length > 0 ? changeFeed(page.items) : empty("No changes here", "Try another kind or period."),
      cursorLinks(page),
    ],
    refused,
  );
  const [known, who] = await Promise.all([kinds(), caller()]);
  const open = known.filter((kind) => kind.name in who.kinds);
  const choices = [["", "All kinds"], ...open.map((kind) => [kind.name, plural(kind)])];
  const body = [
    heading("Changes", { below: "Open a line to see which fields changed." }),
    h(
      "div.toolbar",
      null,
      select("hours", "Period", param("at") ? PERIODS : [["", "Every change, newest first"], ...PERIODS]),
      select("kind", "Kind", choices),
    ),
    h("section.panel", null, content),
  ];
  return { title: "Changes", body };
}
