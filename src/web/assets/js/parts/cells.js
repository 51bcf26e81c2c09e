// How a value of each column type is shown.

import { objectAt, pageAt } from "../lib/address.js";
import { h } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { meter } from "./meter.js";
import { link } from "./panel.js";

/** @type {[Tone, RegExp][]} */
const TONES = [
  ["bad", /backoff|^err|error|fail|oom|crash|evicted|lost|invalid|forbidden|blocker|deleted|exceeded/i],
  [
    "warn",
    /pending|updating|warning|unschedulable|terminating|creating|^init|listing|catching|unknown|restarting|gap/i,
  ],
  ["good", /^(running|active|bound|live|ready|available|deployed|added)$/i],
];
const STATUS_COLUMNS = ["status", "phase", "state", "severity", "problem"];
const NUMERIC_TYPES = ["int", "real", "millis", "bytes"];

/** @param {string} status */
export function toneOf(status) {
  return TONES.find(([, pattern]) => pattern.test(status))?.[0] ?? "quiet";
}

/** @param {string} text @param {Tone} tone */
export function badge(text, tone = toneOf(text)) {
  return h("span.badge", { class: tone }, text);
}

/** A label or an annotation. @param {string} key @param {string} value @param {string | false} [href] */
export function tag(key, value, href) {
  return h(href ? "a.tag" : "span.tag", { key, href }, h("span.none", null, `${key}=`), String(value));
}

/** @param {string} time @param {number} [now] */
export function ago(time, now) {
  return h("time", { datetime: time, title: format.moment(time) }, format.age(time, now));
}

/** @param {Row} row */
export function namespaceLink(row) {
  return link(pageAt(["namespaces", row.cluster, row.namespace]), row.namespace);
}

/** The text of a number in a column's unit. @param {Field} field @param {number} value @param {Row} row */
export function amount({ name, type }, value, row) {
  if (name.endsWith("percent")) return format.percent(value);
  if (name.endsWith("_seconds")) return format.duration(value);
  if (type === "real" && row.resource) return format.amountOf(row.resource)(value);
  return type === "bytes" ? format.bytes(value) : type === "millis" ? format.cpu(value) : format.number(value);
}

/** @param {Field} field @param {Row} row @returns {Child} */
export function cell(field, row) {
  const { name, type } = field;
  const value = row[name];
  if (value === null || value === undefined || value === "" || value.length === 0) return h("span.none", null, "–");
  if (typeof value === "number") return name.endsWith("percent") ? meter(value) : amount(field, value, row);
  if (type === "time" || type === "instant") return ago(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (STATUS_COLUMNS.includes(name) || (name === "type" && value === "Warning")) return badge(String(value));
  if (row.cluster && name === "namespace") return namespaceLink(row);
  if (row.cluster && name === "node") return link(objectAt("nodes", { cluster: row.cluster, name: value }), value);
  if (row.cluster && name === "pod") return link(objectAt("pods", { ...row, name: value }), value);
  const text = type === "list" ? value.join(", ") : typeof value === "object" ? JSON.stringify(value) : value;
  return text.length > 40 ? h("span.long", { title: text }, text) : text;
}

/** @param {Field} field @returns {Column} */
export function column(field) {
  const { name, type } = field;
  const isNumeric = NUMERIC_TYPES.includes(type) || type === "time" || type === "instant";
  return {
    name,
    label: name === "created_at" ? "Age" : format.label(name),
    help: field.help && `${name}: ${format.prose(field.help)}`,
    style: isNumeric ? "numeric" : name === "cluster" || name === "namespace" ? "place" : undefined,
    isSortable: type !== "list" && type !== "json",
    show: (row) => cell(field, row),
  };
}

/** Columns from their names and types. @param {Record<string, string>} types */
export function columns(types) {
  return Object.entries(types).map(([name, type]) => column({ name, type }));
}

/** The column that names a row, and leads to its page. @param {(row: Row) => string} address @returns {Column} */
export function nameColumn(address, name = "name") {
  const show = (/** @type {Row} */ row) => h("a", { href: address(row), title: row[name] }, row[name]);
  return { name, label: format.label(name), style: "subject", isSortable: true, show };
}
