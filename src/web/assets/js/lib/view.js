// One drawing of a page: it asks for data within the chosen clusters and time, and notes how fresh that was.

import { setting, withQuery } from "./address.js";
import { call } from "./api.js";

export class View {
  /** @type {Freshness[]} */
  freshness = [];

  /** @param {AbortSignal} signal Ends its requests when the user moves on. */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {string[]} steps The path below /v1. @param {Query} query */
  address(steps, query = {}) {
    const path = `/v1/${steps.map(encodeURIComponent).join("/")}`;
    return withQuery(path, { ...setting(), ...query });
  }

  /** @param {string[]} steps @param {Query} [query] @returns {Promise<Listing>} */
  async get(steps, query) {
    const answer = await call(this.address(steps, query), { signal: this.signal });
    if (answer.freshness) this.freshness.push(answer.freshness);
    return answer;
  }

  /** @param {string} kind @param {Query} [query] */
  list(kind, query) {
    return this.get(["resources", kind], query);
  }
}
