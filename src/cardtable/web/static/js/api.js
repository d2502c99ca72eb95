// Asking the server. A refusal becomes an Error whose message can be shown as it is.

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("the server does not answer; is cardtable serve still running?");
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const get = (path) => request(path);

export const post = (path, form = {}) =>
  request(path, { method: "POST", body: JSON.stringify(form) });

/** Post a form that seats us at a table, and go there, or to one of its pages. */
export async function goToTable(path, form, page = "") {
  location.assign((await post(path, form)).table + page);
}

/** The address of the table that this page belongs to. */
export const tablePath = () => location.pathname.split("/", 3).join("/");
