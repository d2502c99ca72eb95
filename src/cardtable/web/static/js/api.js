// Asking the server. A refusal becomes an Error whose message can be shown as it is.

/** Names this visit to the page, so that the server can tell a second click from a new wish. */
const VISIT = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What the server says, or its silence. It is no fault of the page's. */
export class ServerError extends Error {}

export const NO_ANSWER = "the server does not answer; is cardtable serve still running?";

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
async function reach(path, options) {
  const response = await fetch(path, options).catch(() => null);
  // A proxy says so with a page of its own.
  if (!response || response.status === 502) throw new ServerError(NO_ANSWER);
  return response;
}

/** @type {(path: string, options?: RequestInit) => Promise<any>} */
async function request(path, options) {
  const response = await reach(path, options);
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new ServerError(answer.error, { cause: response.status });
  return answer;
}

/** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
export const get = (path, signal) => request(path, { signal });

/** One of the page's own files. @param {string} path */
export const getText = async (path) => (await reach(path)).text();

/** @type {(path: string, form?: object, headers?: HeadersInit) => Promise<any>} */
export const post = (path, form = {}, headers = {}) =>
  request(path, { method: "POST", body: JSON.stringify(form), headers });

/** @type {(path: string, form?: object) => Promise<any>} */
export const remove = (path, form) =>
  request(path, { method: "DELETE", body: JSON.stringify(form) });

/**
 * Post a form that seats us at a table, and go there. Posting it twice opens one table.
 * @type {(path: string, form?: object) => Promise<void>}
 */
export async function goToTable(path, form) {
  location.assign((await post(path, form, { "Idempotency-Key": VISIT })).table);
}

/** The address of the table or the match that this page belongs to. */
export const tablePath = () => location.pathname.split("/", 3).join("/");
