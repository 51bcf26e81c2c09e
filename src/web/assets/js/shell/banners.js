// Warnings that a page's data is stale or partial.

import { pageAt, param } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { age, counted, moment } from "../lib/format.js";
import { link } from "../parts/panel.js";

const MOST_NAMED = 2;

/** What the caller may not list is no fault of sync, and the pages say so themselves. @param {Freshness[]} answers @param {Caller} caller */
export function staleBanner(answers, caller) {
  const isOpen = (/** @type {{resource: string}} */ { resource }) => resource in caller.kinds;
  const stale = answers.filter(
    ({ current, behind, gaps = [] }) => !current && (behind.length === 0 || [...behind, ...gaps].some(isOpen)),
  );
  if (stale.length === 0) return null;
  if (param("at")) return warning("Sync has a gap at this time.", "Some objects may be missing, or older than shown.");
  const behind = stale.flatMap((freshness) => freshness.behind.filter(isOpen));
  const streams = new Map(behind.map((own) => [`${own.resource.split(".")[0]} in ${own.cluster}`, own]));
  const named = [...streams]
    .sort(([a], [b]) => a.localeCompare(b))
    .slice(0, MOST_NAMED)
    .map(([name, { state }]) => `${name} (${state.replace("_", " ")})`);
  if (streams.size > MOST_NAMED) named.push(`and ${counted(streams.size - MOST_NAMED, "more stream")}`);
  const times = [...streams.values()].map((stream) => stream.synced_at);
  const oldest = times.filter((time) => time !== null).sort()[0];
  const title =
    !oldest || times.includes(null)
      ? "This page is incomplete."
      : `This page may be ${age(oldest, Date.now())} out of date.`;
  const cause = named.length > 0 ? `Not live: ${named.join(", ")}.` : "Nothing that you may list is synced yet.";
  return warning(title, cause);
}

/** @param {string} title @param {string} cause */
function warning(title, cause) {
  return h(
    "div.banner.stale",
    { role: "status" },
    h("strong", null, title),
    h("span", null, cause),
    link(pageAt(["status"]), "Sync status"),
  );
}

/** @param {number} drawnAt */
export function offlineBanner(drawnAt) {
  const text = `This page is as it was at ${moment(drawnAt)}. It will catch up when the server is back.`;
  return h(
    "div.banner.offline",
    { role: "alert" },
    h("strong", null, "The server does not answer."),
    h("span", null, text),
  );
}
