// The time control, and the mark on a page that shows the past.

import { changed, go, param, shownTime } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { age, moment } from "../lib/format.js";
import { menu } from "../parts/controls.js";

const HOUR = 3_600_000;
const PRESETS = {
  "5 minutes": HOUR / 12,
  "1 hour": HOUR,
  "6 hours": 6 * HOUR,
  "1 day": 24 * HOUR,
  "3 days": 72 * HOUR,
  "6 days": 144 * HOUR,
};

/** The address holds the time itself, so that a shared link keeps its meaning. @param {number} time */
function travel(time) {
  go(changed({ at: time < Date.now() ? new Date(time).toISOString().replace(/\.\d+/, "") : null }));
}

/** @param {string} text @param {() => number} time */
function jump(text, time) {
  /** @param {{target: Element}} event */
  const onclick = ({ target }) => {
    target.closest("details")?.removeAttribute("open");
    travel(time());
  };
  return h("button.button", { type: "button", onclick }, text);
}

export function timeControl() {
  const local = new Date(shownTime() - new Date(shownTime()).getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  const field = h("input", {
    type: "datetime-local",
    name: "time",
    step: 1,
    value: param("at") && local,
    required: true,
    "aria-label": "Local time",
  });
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    event.target.closest("details")?.removeAttribute("open");
    travel(Date.parse(String(new FormData(event.target).get("time"))));
  };
  const presets = Object.entries(PRESETS).map(([text, span]) => jump(text, () => Date.now() - span));
  return menu(param("at") ? "Time: past" : "Time: now", [
    h("strong", null, "Go back by"),
    h("div.presets", null, presets),
    h("strong", null, "Or to a local time"),
    h("form.inline", { onsubmit }, field, h("button.button.primary", null, "Go")),
  ]);
}

/** @param {boolean} isTimeless */
export function pastBanner(isTimeless) {
  const at = param("at");
  if (!at) return null;
  const when = Date.parse(at) ? `${moment(at)}, ${age(at, Date.now())} ago` : at;
  const text = isTimeless
    ? [h("strong", null, "This page always shows the present."), h("span", null, `Others show ${when}.`)]
    : [h("strong", null, "You are viewing the past."), h("span", null, when)];
  const steps = [jump("−1h", () => shownTime() - HOUR), jump("+1h", () => shownTime() + HOUR)];
  const back = h("a.button", { href: changed({ at: null }) }, "Back to now");
  return h("div.banner.past", { role: "status" }, text, h("div.actions", null, !isTimeless && steps, back));
}
