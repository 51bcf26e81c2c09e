// Which page an address names.

import { pageAt } from "./lib/address.js";
import { application, applications } from "./pages/applications.js";
import { changes } from "./pages/changes.js";
import { list } from "./pages/list.js";
import { namespace } from "./pages/namespace.js";
import { namespaces } from "./pages/namespaces.js";
import { nodes } from "./pages/nodes.js";
import { object } from "./pages/object.js";
import { overview } from "./pages/overview.js";
import { report, reports } from "./pages/reports.js";
import { sql } from "./pages/sql.js";
import { status } from "./pages/status.js";
import { empty, link } from "./parts/panel.js";

/** Paths below /ui. Each `*` is a step that the page is given. @type {Record<string, (view: View, ...steps: string[]) => Promise<Page>>} */
const ROUTES = {
  "": overview,
  applications,
  "applications/*/*/*": application,
  changes,
  namespaces,
  "namespaces/*/*": namespace,
  nodes,
  "objects/*/*/*/*": object,
  reports,
  "reports/*": report,
  "resources/*": list,
  sql,
  status,
};

export function currentSteps() {
  const steps = location.pathname.split("/").slice(2).filter(Boolean);
  try {
    return steps.map(decodeURIComponent);
  } catch {
    return steps;
  }
}

/** @param {View} view @param {string[]} steps @returns {Promise<Page>} */
export async function pageFor(view, steps) {
  const pattern = steps.map((step, index) => (index === 0 ? step : "*")).join("/");
  if (Object.hasOwn(ROUTES, pattern)) return ROUTES[pattern](view, ...steps.slice(1));
  return {
    title: "Not found",
    body: empty("There is no such page", link(pageAt([]), "Go to the overview")),
    isStill: true,
  };
}
