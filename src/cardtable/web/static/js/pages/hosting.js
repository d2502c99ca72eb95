// The host's page: who can reach the server, and its live tables.

import { get, post, remove } from "../api.js";
import { button } from "../controls.js";
import { count, h, listed, moment } from "../dom.js";
import { confirm } from "../forms.js";
import { linkView, openNetworkButton, openOneTimeLink } from "../links.js";
import { setPaperPage } from "../shell.js";
import { pathOf } from "../summaries.js";

/** @param {string} path */
const removing = (path) => () => remove(path).then(show);

/** @param {Hosting} hosting */
function reach({ link, open_at }) {
  if (!link)
    return [
      h("p", {}, "Only this computer can reach the server."),
      h("div.actions", {}, openNetworkButton(show)),
    ];
  const close = button("Close to my home network", removing("/api/hosting/network"));
  return [
    h("p", {}, "Other people can reach the server here."),
    linkView(link, "Link to this server"),
    open_at && h("div.actions", {}, close),
  ];
}

/** @param {Outline} table */
function entry(table) {
  const names = listed(table.seats.flatMap(({ name, bot }) => (bot ? [] : name || "Someone")));
  const state = table.in_lobby ? "in the lobby" : table.is_over ? "finished" : `deal ${table.deal}`;
  const warning = "Everyone is sent away, and the link ends. The players keep the match.";
  const close = removing(`/api/hosting/tables/${table.code}`);
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, names),
      h("p.quiet", {}, `${state} · ${count(table.connections, "browser")}`),
    ),
    h(
      "div.actions",
      {},
      !table.is_private && h("a.button", { href: pathOf(table) }, "Watch"),
      button("Close", () => confirm("Close this table?", h("p", {}, warning), "Close it", close)),
    ),
  );
}

/** @param {Guest} guest */
function guestEntry({ id, name, matches, last_played }) {
  const offerLink = () =>
    openOneTimeLink(
      `A link for ${name || "this guest"}`,
      "The browser that opens it gets their name, seats and history.",
      () => post(`/api/hosting/guests/${id}/link`),
      "Link for the guest",
    );
  const notes = `${matches} ${matches === 1 ? "match" : "matches"} · ${moment(last_played)}`;
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, name || "A guest"), h("p.quiet", {}, notes)),
    h("div.actions", {}, button("Give a link", offerLink)),
  );
}

export async function show() {
  /** @type {Hosting} */
  const hosting = await get("/api/hosting");
  setPaperPage(
    "Hosting",
    reach(hosting),
    h("h2.section", {}, "Live tables"),
    hosting.tables.length
      ? h("ul.rows.history", {}, hosting.tables.map(entry))
      : h("p", {}, "Nobody is playing."),
    hosting.guests.length > 0 && [
      h("h2.section", {}, "Guests"),
      h(
        "p.quiet",
        {},
        "A link brings back a guest whom the server no longer knows, as after lost cookies or a new address.",
      ),
      h("ul.rows.history", {}, hosting.guests.map(guestEntry)),
    ],
  );
}
