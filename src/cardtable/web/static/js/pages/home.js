// The first page: one click deals.

import { get, goToTable } from "../api.js";
import { card } from "../cards.js";
import { button, nameField, primaryButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { describeGame, openGameOptions } from "../game-options.js";
import { dialog } from "../notices.js";
import { preferences, remember } from "../preferences.js";
import { navigation, setPage } from "../shell.js";

const FAN = ["TH", "JH", "QS", "KH", "AH"];

const deal = (extras) => goToTable("/api/tables", { ...preferences.game, ...extras });

function inviteFriends() {
  const onsubmit = (event) => {
    event.preventDefault();
    remember({ name: String(new FormData(event.target).get("name")) });
    return deal({ friends: true, name: preferences.name });
  };
  const submit = h("div.actions", {}, h("button.button.primary", {}, "Open a table"));
  const about = h("p", {}, "You get a link to share. Bots take any seats that stay free.");
  dialog("Play with friends", h("form", { onsubmit }, about, nameField(preferences.name), submit));
}

/** A way back to the last unfinished match, which for the host may be from the terminal. */
async function wayBack(house) {
  const history = house.is_host ? await get("/api/history").catch(() => []) : [];
  const last = history.find((match) => !match.is_over);
  const { lastTable } = preferences;
  if (lastTable && !(last?.updated > lastTable.at))
    return h("a.button", { href: lastTable.path }, "Continue your match");
  return last && button("Continue your match", () => goToTable(`/api/history/${last.id}`));
}

export async function show() {
  const house = await get("/api/house");
  const summary = h("span");
  const summarise = async () => fill(summary, await describeGame(preferences.game));
  await summarise();
  addEventListener("preferences", summarise);
  const play = primaryButton("Play", () => deal());
  setPage(
    "Hearts",
    navigation(),
    h(
      "main.home",
      {},
      h("div.fan", { "aria-hidden": "true" }, FAN.map(card)),
      h("h1", {}, "Hearts"),
      h("p.motto", {}, "Dodge every heart and the queen. Or take them all."),
      play,
      h("div.actions", {}, await wayBack(house), button("Play with friends", inviteFriends)),
      h(
        "button.game-summary",
        { onclick: () => openGameOptions(preferences.game, (game) => remember({ game })) },
        summary,
        h("b", {}, "Change"),
      ),
    ),
  );
}
