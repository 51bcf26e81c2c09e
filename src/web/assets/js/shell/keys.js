// Keyboard shortcuts, and the closing of menus.

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.key === "Escape") return closeMenus(null);
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = ACTIONS.get(event.key);
  if (action) event.preventDefault();
  action?.();
}

/** @param {EventTarget | null} except Something within a menu that stays open. */
export function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (except instanceof Node && menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

/** @param {string} selector */
function all(selector) {
  return [...document.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/** @param {number} step */
function moveInRows(step) {
  const links = all("main tbody tr").flatMap((row) => row.querySelector("a") ?? []);
  const current = links.findIndex((link) => link.closest("tr")?.contains(document.activeElement));
  links[Math.max(current + step, 0)]?.focus();
}

const ACTIONS = new Map([
  ["/", () => all("main input.search, main textarea")[0]?.focus()],
  ["j", () => moveInRows(1)],
  ["k", () => moveInRows(-1)],
  ["[", () => all("main a[rel=prev]")[0]?.click()],
  ["]", () => all("main a[rel=next]")[0]?.click()],
]);
