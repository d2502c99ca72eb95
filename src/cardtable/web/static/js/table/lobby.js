// Before a match with friends: the link to share, and the seats.

import { post, tablePath } from "../api.js";
import { button, nameField, primaryButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce, toast } from "../notices.js";
import { portraitOf } from "../names.js";
import { preferences, remember } from "../preferences.js";
import { rulesInForce } from "../rules-text.js";
import { setPaperPage } from "../shell.js";

const HOST_SEAT = 0;

function invitation(house) {
  const isOwnComputer = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const link = (isOwnComputer ? house.guests_url : location.origin) + tablePath();
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": "Link to this table",
    onfocus: () => field.select(),
  });
  const copy = async () => {
    field.select();
    await navigator.clipboard?.writeText(link); // Browsers offer a clipboard to secure pages only.
    toast(navigator.clipboard ? "link copied" : "the link is selected, ready to copy");
  };
  return [
    h("p", {}, "Send this link to your friends."),
    h("div.invitation", {}, field, button("Copy", copy)),
    house.is_private &&
      h(
        "p.quiet",
        {},
        "For now it works only on this computer. To let in others on your network, restart with ",
        h("code", {}, "cardtable serve --host 0.0.0.0"),
        ".",
      ),
  ];
}

export class Lobby {
  #seats = h("ul.rows.lobby");
  #actions = h("div.actions");
  #name = nameField(preferences.name);
  #shown;

  constructor(socket, house) {
    this.socket = socket;
    this.house = house;
  }

  show(lobby) {
    const { seat, seats, rules } = lobby;
    if (seat !== this.#shown?.seat) {
      const title = seat === HOST_SEAT ? "Your table" : `${seats[HOST_SEAT].name}'s table`;
      const about = h(
        "p.quiet",
        {},
        `Hearts for ${seats.length}, ${rules.length}. Bots play the free seats.`,
      );
      const onsubmit = (event) => {
        event.preventDefault();
        return this.#sit(this.#shown.seats.findIndex((each) => each.bot));
      };
      setPaperPage(
        title,
        seat === null ? h("form", { onsubmit }, this.#name) : invitation(this.house),
        this.#seats,
        about,
        h("h2", {}, `${rules.name} rules`),
        rulesInForce(rules),
        this.#actions,
      );
      const start = primaryButton("Deal", () =>
        this.socket.send({ type: "begin", turn: this.#shown.turn }),
      );
      fill(
        this.#actions,
        seat === HOST_SEAT
          ? start
          : seat !== null && h("p", {}, `Waiting for ${seats[HOST_SEAT].name} to deal…`),
      );
    }
    for (const [at, { name }] of seats.entries()) {
      if (this.#shown && name && name !== this.#shown.seats[at].name)
        announce(`${name} has sat down.`);
    }
    this.#shown = lobby;
    fill(
      this.#seats,
      seats.map((each, at) => this.#row(each, at)),
    );
  }

  #row({ name, bot, present }, at) {
    const { seat } = this.#shown;
    const vacate = () => this.socket.send({ type: "vacate", turn: this.#shown.turn, seat: at });
    const mayVacate = !bot && at !== HOST_SEAT && [at, HOST_SEAT].includes(seat);
    const note = bot
      ? `${bot} bot`
      : [at === HOST_SEAT && "host", at === seat && "you", !present && "away"]
          .filter(Boolean)
          .join(", ");
    return h(
      bot ? "li.free" : "li",
      {},
      portraitOf(at),
      h("div", {}, h("b", {}, bot ? "Free seat" : name), h("p.quiet", {}, note)),
      bot && seat === null && primaryButton("Sit here", () => this.#sit(at)),
      mayVacate && button(at === seat ? "Leave" : "Remove", vacate),
    );
  }

  async #sit(seat) {
    const field = /** @type {HTMLInputElement} */ (this.#name.control);
    if (seat < 0) throw new Error("every seat has been taken");
    if (!field.reportValidity()) return;
    remember({ name: field.value });
    await post(`${tablePath()}/seat`, { seat, name: field.value });
    this.socket.connect();
  }
}
