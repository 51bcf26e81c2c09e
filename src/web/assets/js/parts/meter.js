// Bars. They are SVG, whose sizes are attributes: the content security policy allows no inline styles.

import { h, svg } from "../lib/dom.js";
import { percent } from "../lib/format.js";

/** @param {number} share From 0 to 100. @param {string} [tone] */
export function bar(share, tone) {
  const width = `${Math.max(0, Math.min(share, 100)).toFixed(1)}%`;
  return svg("svg.bar", { class: tone, "aria-hidden": "true" }, svg("rect", { width, height: "100%" }));
}

/** How near a share is to its limit. @param {number} share */
export function pressure(share) {
  return share >= 95 ? "bad" : share >= 80 ? "warn" : undefined;
}

/** @param {number} share */
export function meter(share) {
  return h("span.meter", null, bar(share, pressure(share)), h("span", null, percent(share)));
}

/** A named bar with its figures. @param {Child} name @param {Child} detail @param {number | null} share */
export function gauge(name, detail, share) {
  return h(
    "div.gauge",
    null,
    h("span.name", null, name),
    h("span.detail", null, detail),
    share !== null && meter(share),
  );
}

/** Things compared by size. @param {{name: Child, value: number, text: string}[]} entries @param {boolean} areShares */
export function barChart(entries, areShares) {
  const most = Math.max(areShares ? 100 : Number.MIN_VALUE, ...entries.map((entry) => entry.value));
  const lines = entries.map(({ name, value, text }) => [
    h("span.name", null, name),
    bar((100 * value) / most, areShares ? pressure(value) : undefined),
    h("span.value", null, text),
  ]);
  return h("div.bars", null, lines);
}
