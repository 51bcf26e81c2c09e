// Numbers, times and names as people read them.

import { shownTime } from "./address.js";

const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const rough = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

/** @param {number} value */
export function number(value) {
  return plain.format(value);
}

/** `1 pod`, `1,200 pods`. @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} value */
export function bytes(value) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(value), 1)) / 10), units.length - 1);
  return `${rough.format(value / 1024 ** power)} ${units[power]}`;
}

/** `250m` below one core, and cores from there. @param {number} millis */
export function cpu(millis) {
  if (millis !== 0 && Math.abs(millis) < 1000) return `${Math.round(millis)}m`;
  return (millis < 10_000 ? plain : rough).format(millis / 1000);
}

/** Where no column says that it is CPU in cores. @param {number} millis */
export function cores(millis) {
  return millis > 1000 ? `${cpu(millis)} cores` : cpu(millis);
}

/** It says 100% only of what is full. @param {number} value */
export function percent(value) {
  return `${value > 99 && value < 100 ? 99 : Math.round(value)}%`;
}

/** An amount of a resource that a quota names, which comes in cores, bytes or counts. @param {string} resource */
export function amountOf(resource) {
  if (/(^|\.)cpu$/.test(resource)) return (/** @type {number} */ whole) => cpu(whole * 1000);
  return /(memory|storage)$|hugepages-/.test(resource) ? bytes : number;
}

/** In the largest unit of which there are at least two, as the command line does. @param {number} seconds */
export function duration(seconds) {
  const [size, unit] = Object.entries({ d: 86_400, h: 3600, m: 60 })
    .map(([unit, size]) => /** @type {const} */ ([size, unit]))
    .find(([size]) => seconds >= 2 * size) ?? [1, "s"];
  return `${Math.floor(seconds / size)}${unit}`;
}

/** How long before the time that the page shows. @param {string} time */
export function age(time, now = shownTime()) {
  const seconds = (now - Date.parse(time)) / 1000;
  return seconds < -2 ? `in ${duration(-seconds)}` : duration(Math.max(seconds, 0));
}

/** @param {string | number} time */
export function moment(time) {
  return Number.isNaN(new Date(time).getTime()) ? String(time) : moments.format(new Date(time));
}

/** `cpu_request_millis` as `CPU request`. The cells show the unit. @param {string} name */
export function label(name) {
  if (name.includes(".")) return name;
  const words = name.replace(/_(millis|bytes|at|seconds)$/, "").replace(/_percent$/, "_%");
  const spaced = words
    .replaceAll("_", " ")
    .replace(/\b(cpu|gpu|ip|uid|os|cidr|tls|gib)\b/g, (word) => word.toUpperCase());
  return (spaced.charAt(0).toUpperCase() + spaced.slice(1)).replace("GIB", "GiB").replace(/^Qos$/, "QoS");
}

/** `StatefulSet` as `Stateful sets`. @param {Kind} kind */
export function plural(kind) {
  const start = kind.kind.match(/^.*[a-z](?=[A-Z])/)?.[0] ?? "";
  const stem = start.toLowerCase();
  if (!kind.plural.startsWith(stem)) return label(kind.plural);
  return label(`${start.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase()} ${kind.plural.slice(stem.length)}`.trim());
}

/** Help text without the backquotes that mark code. @param {string} help */
export function prose(help = "") {
  return help.replaceAll("`", "");
}
