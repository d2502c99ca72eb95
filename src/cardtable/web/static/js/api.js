// Asking the server. A refusal becomes an Error whose message can be shown as it is.

/** Names this visit to the page, so that the server can tell a second click from a new wish. */
const VISIT = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {(path: string, options?: RequestInit) => Promise<any>} */
async function request(path, options) {
  const silence = new Error("the server does not answer; is cardtable serve still running?");
  const response = await fetch(path, options).catch(() => Promise.reject(silence));
  if (response.status === 502) throw silence; // A proxy says so with a page of its own.
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new Error(answer.error, { cause: response.status });
  return answer;
}

/** @param {string} path */
export const get = (path) => request(path);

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
