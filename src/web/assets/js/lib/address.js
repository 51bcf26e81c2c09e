// The address bar, which holds the whole state of a page.

/** A path with a query. Empty values are left out. @param {string} path @param {Query} query */
export function withQuery(path, query, start = "") {
  const params = new URLSearchParams(start);
  for (const [name, value] of Object.entries(query)) {
    params.delete(name);
    for (const each of Array.isArray(value) ? value : value || value === 0 ? [value] : []) {
      params.append(name, String(each));
    }
  }
  return params.size > 0 ? `${path}?${params}` : path;
}

/** @param {string} name */
export function param(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** The time that the page shows, in milliseconds. */
export function shownTime() {
  return Date.parse(param("at")) || Date.now();
}

/** The choices of the top bar, which hold from page to page. */
export function setting() {
  return { cluster: param("cluster"), clusterSelector: param("clusterSelector"), at: param("at") };
}

/** The address of a page, at the same time and in the same clusters. @param {string[]} steps @param {Query} query */
export function pageAt(steps, query = {}) {
  const path = steps.length > 0 ? `/ui/${steps.map(encodeURIComponent).join("/")}` : "/";
  return withQuery(path, { ...setting(), ...query });
}

/** This page with some parameters changed. Any change leads back to the first rows. @param {Query} changes */
export function changed(changes) {
  return withQuery(location.pathname, { page: null, cursor: null, ...changes }, location.search);
}

/** @param {string} kind @param {Row} row Its `cluster`, `namespace` and `name`. @param {Query} [query] */
export function objectAt(kind, row, query) {
  return pageAt(["objects", row.cluster, kind, row.namespace || "-", row.name], query);
}

/** @param {string} address @param {{replace?: boolean}} options */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  redraw();
}

export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** Follows a plain click on a link to another page without loading the document again. @param {MouseEvent} event */
export function followLink(event) {
  const href = (event.target instanceof Element && event.target.closest("a")?.getAttribute("href")) || "";
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!isPlain || !/^\/($|\?|ui\/)/.test(href)) return;
  event.preventDefault();
  go(href);
}
