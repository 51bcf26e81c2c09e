// Signing in and out. The token goes into a cookie that scripts cannot read, and is kept nowhere else.

import { call, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { brand } from "./navigation.js";

/** @param {string} token @param {string} cluster @returns {Promise<string | null>} Why it failed. */
async function signIn(token, cluster = "") {
  const advice = `That token is not valid${cluster && " in that cluster"}. It may have expired, or been replaced.`;
  if (!/^[ -~]+$/.test(token)) return advice;
  // A header holds bytes, which the server reads as UTF-8.
  const name = String.fromCharCode(...new TextEncoder().encode(cluster));
  const headers = { authorization: `Bearer ${token}`, "kubetables-cluster": name };
  try {
    await call("/v1/login", { method: "POST", headers });
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.status === 401 ? advice : error.message;
  }
}

export async function signOut() {
  await call("/v1/logout", { method: "POST" });
  location.assign("/");
}

/** Signs in with the token of a login link, which leaves the address bar first. @returns {Promise<string | null>} */
export async function followLoginLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return null;
  history.replaceState(null, "", location.pathname + location.search);
  return signIn(token);
}

/** Replaces the page. @param {Session} session @param {string | null} failure */
export function showLogin(session, failure) {
  const message = h("p.failure", { role: "alert" }, failure);
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const [token, cluster] = ["token", "cluster"].map((name) => String(new FormData(event.target).get(name) ?? ""));
    const failure = await signIn(token.trim(), cluster.trim());
    const reminder = session.needs_cluster && !cluster.trim() ? " A Kubernetes token needs its cluster's name." : "";
    if (failure) message.textContent = failure + reminder;
    else location.reload();
  };
  const field = h("input", {
    type: "password",
    name: "token",
    required: true,
    autofocus: true,
    autocomplete: "current-password",
  });
  const form = h(
    "form.panel",
    { onsubmit },
    brand(),
    h("h1", null, "Sign in"),
    h("label.field", null, "Token", field),
    session.needs_cluster && h("label.field", null, "Cluster, for a Kubernetes token", h("input", { name: "cluster" })),
    message,
    h("button.button.primary", null, "Sign in"),
    session.takes_kubernetes_tokens && h("p.none", null, "Your Kubernetes token shows what its cluster lets you list."),
    h(
      "p.none",
      null,
      ["The admin opens the link that the server printed, or pastes its ", h("code", null, "KUBETABLES_TOKEN")],
      [". For a new one, run ", h("code", null, "kubetables token reset"), "."],
    ),
  );
  document.title = "Sign in · kubetables";
  document.body.replaceChildren(h("main.login", null, form));
}
