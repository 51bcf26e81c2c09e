// Calls to the server's API.

/** An answer that is not a success, or no answer: status 0. */
export class Refusal extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/**
 * The browser adds the login cookie, and asks by ETag whether an answer that it has is still good.
 * @param {string} address @param {RequestInit} options @returns {Promise<Json>}
 */
export async function call(address, options = {}) {
  const headers = { accept: "application/json", "x-requested-with": "kubetables", ...options.headers };
  const answer = await fetch(address, { ...options, headers }).catch(() => {
    throw new Refusal(0, "The server does not answer. Check that kubetables is still running.");
  });
  if (answer.ok) return answer.json();
  const problem = await answer.json().catch(() => ({}));
  throw new Refusal(answer.status, problem.detail ?? `The server answered ${answer.status} ${answer.statusText}.`);
}

/** @type {Map<string, {until: number, answer: Promise<Json>}>} */
const memory = new Map();

/** An answer that changes rarely, and may be some seconds old. @param {string} address @param {number} seconds */
export function remembered(address, seconds) {
  for (const [key, { until }] of memory) if (until < Date.now()) memory.delete(key);
  const entry = memory.get(address) ?? { until: Date.now() + seconds * 1000, answer: call(address) };
  memory.set(address, entry);
  entry.answer.catch(() => memory.delete(address));
  return entry.answer;
}

/** @returns {Promise<Kind[]>} */
export async function kinds() {
  return (await remembered("/v1/kinds", 30)).items;
}

/** @returns {Promise<Caller>} */
export function caller() {
  return remembered("/v1/caller", 10);
}

/** @param {string} kind @param {Query[string]} [namespace] With none, anywhere will do. */
export async function mayList(kind, namespace) {
  const reach = (await caller()).kinds[kind];
  return reach === null || (reach !== undefined && (!namespace || reach.includes(String(namespace))));
}

/** Whether a node's load can be known, which takes the pods of every namespace. @param {Caller | null} who */
export function seesCapacity(who) {
  return who?.kinds.nodes === null && who.kinds.pods === null;
}

/** Any text as a value in a `where` condition. @param {string} text */
export function quote(text) {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
