// Draws the page that the address names, and keeps it current.

import { followLink, param } from "./lib/address.js";
import { call, caller, kinds, Refusal, remembered } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { patchChildren } from "./lib/patch.js";
import { View } from "./lib/view.js";
import { empty, refused } from "./parts/panel.js";
import { currentSteps, pageFor } from "./routes.js";
import { offlineBanner, staleBanner } from "./shell/banners.js";
import { applyTheme, frame, updates } from "./shell/frame.js";
import { closeMenus, onKey } from "./shell/keys.js";
import { followLoginLink, showLogin } from "./shell/login.js";

const LEAST_REST_MILLIS = 2000;
const MOST_REST_MILLIS = 30_000;
/** A page rests this many times as long as it took, so its load does not follow the rate of changes. */
const REST_FACTOR = 20;

let drawing = new AbortController();
let timer = 0;
/** @type {Session} */
let session = { has_token: true };
/** @type {import("./shell/frame.js").Fleet} */
let fleet = { kinds: [], clusters: [], caller: null };
/** The last page that was drawn from the server's answers. @type {{page: Page, address: string, at: number} | null} */
let last = null;

async function loadFleet() {
  const stored = remembered("/v1/clusters", 30).catch(() => ({ items: [] }));
  const [known, who, { items: clusters }] = await Promise.all([kinds(), caller(), stored]);
  return { kinds: known.filter((kind) => kind.name in who.kinds), clusters, caller: who };
}

async function draw() {
  clearTimeout(timer);
  drawing.abort();
  drawing = new AbortController();
  const [view, steps, started] = [new View(drawing.signal), currentSteps(), performance.now()];
  document.body.setAttribute("aria-busy", String(last?.address !== location.href));
  try {
    const failed = (/** @type {unknown} */ error) => ({ title: "Error", body: refused(error) });
    const [page, known] = await Promise.all([pageFor(view, steps).catch(failed), loadFleet()]);
    if (view.signal.aborted) return;
    fleet = known;
    show(page, steps, staleBanner(view.freshness, known.caller));
    last = { page, address: location.href, at: Date.now() };
    if (last.page.isStill || (param("at") && !last.page.isTimeless)) return;
  } catch (error) {
    if (view.signal.aborted) return;
    if (error instanceof Refusal && error.status === 401) return showLogin(session, "Your login has ended.");
    showFailure(error, steps);
  }
  const rest = Math.min(Math.max(REST_FACTOR * (performance.now() - started), LEAST_REST_MILLIS), MOST_REST_MILLIS);
  timer = setTimeout(refresh, rest);
}

function refresh() {
  if (!document.hidden && !updates.arePaused && !last?.page.isStill && !document.querySelector(".login")) draw();
}

/** @param {Page} page @param {string[]} steps @param {Child} warning */
function show(page, steps, warning) {
  const [before, focused] = [document.querySelector("main"), document.activeElement];
  patchChildren(document.body, h("body", null, frame(page, steps, fleet, warning)));
  document.body.setAttribute("aria-busy", "false");
  document.title = `${param("at") && !page.isTimeless ? "(past) " : ""}${page.title} · kubetables`;
  const main = document.querySelector("main");
  const [from, to] = [last?.address ?? location.href, location.href].map((address) => new URL(address).searchParams);
  if (main !== before || ["page", "cursor"].some((name) => from.get(name) !== to.get(name))) scrollTo(0, 0);
  if (main === before) return;
  document.body.classList.remove("navigating");
  if (!focused?.isConnected) main?.focus({ preventScroll: true });
}

/** What is on screen stays, marked as old, if it is what the address asks for. @param {unknown} error @param {string[]} steps */
function showFailure(error, steps) {
  if (!(error instanceof Refusal)) console.error(error);
  if (error instanceof Refusal && last?.address === location.href) {
    document.querySelector(".banner.stale, .banner.offline")?.remove();
    document.querySelector(".top")?.append(offlineBanner(last.at));
    return;
  }
  const advice = `${error instanceof Error ? error.message : error} This page keeps trying.`;
  show({ title: "Error", body: empty("This page cannot be drawn", advice) }, steps, null);
  last = null;
}

async function start() {
  const failure = await followLoginLink();
  session = await call("/v1/session").catch(() => ({ has_token: true }));
  if (failure || !session.has_token) showLogin(session, failure);
  else await draw();
}

applyTheme();
addEventListener("redraw", draw);
addEventListener("popstate", () => {
  // A field that has the focus would keep its text.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  start();
});
addEventListener("click", (event) => {
  closeMenus(event.target);
  followLink(event);
});
addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", refresh);
start();
