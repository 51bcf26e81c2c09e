// Entries of the log, and the differences that they hold.

import { objectAt, param, shownTime } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { bytes, counted, moment } from "../lib/format.js";
import { yamlText } from "../lib/yaml.js";
import { ago, badge } from "./cells.js";
import { link } from "./panel.js";

/** @typedef {{path: string, old?: Json, new?: Json}} Difference */

/** A JSON pointer as `spec.containers[0].image`. @param {string} pointer */
function fieldName(pointer) {
  const steps = pointer.split("/").slice(1);
  const spelled = steps.map((step) => (/^\d+$/.test(step) ? `[${step}]` : `.${step}`)).join("");
  return spelled.slice(1).replaceAll("~1", "/").replaceAll("~0", "~");
}

/** @param {Json} value */
function side(value) {
  if (value?.omitted_bytes) return `(${bytes(value.omitted_bytes)}, too long to repeat)`;
  return typeof value === "string" ? value : yamlText(value);
}

/** What someone asked for comes before what controllers made of it. @param {Difference[]} diff */
function ranked(diff) {
  const rank = (/** @type {Difference} */ { path }) =>
    path.startsWith("/status") ? 2 : Number(path.startsWith("/metadata"));
  return diff.toSorted((a, b) => rank(a) - rank(b));
}

/** @param {Difference[]} diff */
function differences(diff) {
  const lines = ranked(diff).map((field) => [
    h("span.path", null, fieldName(field.path)),
    h(
      "span.sides",
      null,
      "old" in field && h("del", null, side(field.old)),
      "new" in field && h("ins", null, side(field.new)),
    ),
  ]);
  return h("div.diff", null, lines);
}

/** One line on what an entry changed. @param {Row} entry */
function gist({ diff, gap }) {
  if (gap) return `changes since ${moment(gap.from)} were missed (${gap.reason})`;
  if (!diff?.length) return null;
  const [first] = ranked(diff);
  const isShort = ["old", "new"].every((key) => typeof Reflect.get(first, key) !== "object" && key in first);
  const name = fieldName(first.path);
  const text = isShort ? `${name.split(".").at(-1)} ${first.old} → ${first.new}` : name;
  return diff.length > 1 ? `${text}, and ${counted(diff.length - 1, "more field")}` : text;
}

/** Entries about many objects, each of which opens to its differences. @param {Row[]} entries */
export function changeFeed(entries) {
  const lines = entries.map((entry) => {
    const place = [entry.resource.split(".")[0], entry.namespace, entry.cluster].filter(Boolean).join(" · ");
    const subject = entry.name && link(objectAt(entry.resource, entry, { tab: "timeline" }), entry.name);
    const summary = [
      ago(entry.observed_at),
      badge(entry.op),
      h("span.subject", null, subject, h("span.place", null, place)),
      h("span.gist", null, gist(entry)),
    ];
    const key = `${entry.cluster}/${entry.seq}`;
    if (!entry.diff?.length) return h("div.change", { key }, h("div.line", null, summary));
    return h("details.change", { key }, h("summary.line", null, summary), differences(entry.diff));
  });
  return h("div.feed", null, lines);
}

/** The entries of one object. @param {Row[]} entries */
export function timeline(entries) {
  const steps = entries.map((entry) => {
    const isLater = param("at") && Date.parse(entry.observed_at) > shownTime();
    const then = objectAt(entry.resource, entry, { at: entry.observed_at, tab: "yaml" });
    const title = [
      badge(entry.op),
      h("strong", null, moment(entry.observed_at)),
      h("span.none", null, ago(entry.observed_at, Date.now()), " ago", entry.manager && `, by ${entry.manager}`),
      entry.name && entry.op !== "deleted" && link(then, "View as it was"),
    ];
    const detail = entry.diff?.length ? differences(entry.diff) : h("p.none", null, gist(entry));
    return h("li", { key: entry.seq, class: isLater && "later" }, h("header", null, title), detail);
  });
  return h("ol.timeline", null, steps);
}
