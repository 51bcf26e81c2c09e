// An amount over time, against its limit.

import { changed } from "../lib/address.js";
import { h, svg } from "../lib/dom.js";
import { moment } from "../lib/format.js";

/** @typedef {{at: string, value: number | null, limit: number | null}} Point */

const ticks = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "2-digit", minute: "2-digit" });
const days = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** Each point is a link to its time. @param {string} title @param {Point[]} points @param {(value: number) => string} show */
export function timeChart(title, points, show) {
  const top = 1.1 * Math.max(...points.flatMap((point) => [point.value ?? 0, point.limit ?? 0])) || 1;
  const y = (/** @type {number} */ value) => (100 - (100 * value) / top).toFixed(2);
  /** Level steps, with a break wherever the figure is unknown. @param {"value" | "limit"} key */
  const line = (key) =>
    points.map(({ [key]: value }, x) => {
      if (value === null) return "";
      return (points[x - 1]?.[key] ?? null) === null ? `M${x} ${y(value)}h1` : `V${y(value)}h1`;
    });
  const area = points.map(({ value }, x) => (value === null ? "" : `M${x} 100V${y(value)}h1V100z`));
  const spots = points.map(({ at, value, limit }, x) => {
    const text = `${moment(at)}: ${value === null ? "unknown" : show(value)}${limit === null ? "" : ` of ${show(limit)}`}`;
    const spot = svg("rect.spot", { x, width: 1, height: 100 }, svg("title", null, text));
    return svg("a", { href: changed({ at }), tabindex: -1 }, spot);
  });
  const plot = svg(
    "svg.plot",
    {
      viewBox: `0 0 ${points.length} 100`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `${title} over time`,
    },
    svg("path.grid", { d: [0, 50, 100].map((level) => `M0 ${level}H${points.length}`).join("") }),
    svg("path.area", { d: area.join("") }),
    svg("path.line", { d: line("value").join("") }),
    svg("path.limit", { d: line("limit").join("") }),
    spots,
  );
  const times = [0, 0.5, 1].map((part) => new Date(points[Math.round(part * (points.length - 1))].at));
  const scale = times[2].getTime() - times[0].getTime() > 3 * 86_400_000 ? days : ticks;
  const hasLimit = points.some((point) => point.limit !== null);
  return h(
    "figure.chart",
    { key: title },
    h("figcaption", null, title, hasLimit && h("span.legend", null, "quota")),
    h(
      "div.levels",
      null,
      [top, top / 2, 0].map((level) => h("span", null, show(Number(level.toPrecision(3))))),
    ),
    plot,
    h(
      "div.times",
      null,
      times.map((time) => h("span", null, scale.format(time))),
    ),
  );
}
