// Tells a game which ranking it uses, and makes its requests.

import { find, reason } from "./load.js";

const PATIENCE = 60_000;

/** @typedef {{ give(status: number, body: Uint8Array): void, fail(cause: string): void }} Answer */

/** The page's address may name a server and a replay. Otherwise the server is the page's own. */
export function offerRanking() {
  const query = new URLSearchParams(location.search);
  const given = query.get("server") ?? document.body.dataset.server;
  const server = given ? new URL(given, location.href).href : undefined;
  const watch = query.get("watch") ?? undefined;
  /** @type {Record<string, string | undefined>} */
  const settings = { server, watch, name: server && watch === undefined ? askName(server) : undefined };
  // The program finds them by these names.
  Object.assign(globalThis, { wireworkRanking: (/** @type {string} */ name) => settings[name], wireworkFetch: request });
}

/**
 * Shows the field for the player's name, and gives the one that is in it.
 * @param {string} server
 */
function askName(server) {
  const [form, field] = [find("#player", HTMLFormElement), find("#player input", HTMLInputElement)];
  const key = `wirework name at ${server}`;
  try {
    field.value = localStorage.getItem(key) ?? "";
  } catch {
    // A browser that keeps nothing could not keep a token either.
    return undefined;
  }
  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    localStorage.setItem(key, field.value);
    location.reload();
  });
  return field.value;
}

/**
 * @param {string} url
 * @param {string | undefined} token
 * @param {Uint8Array<ArrayBuffer> | undefined} body
 * @param {Answer} answer
 */
async function request(url, token, body, answer) {
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body,
      credentials: "omit",
      signal: AbortSignal.timeout(PATIENCE),
    });
    answer.give(response.status, new Uint8Array(await response.arrayBuffer()));
  } catch (error) {
    answer.fail(reason(error));
  }
}
