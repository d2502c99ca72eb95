// Before a match with friends: the link to share, the seats and the rules.

/** @import {Send} from "./seats.js" */

import { remove } from "../api.js";
import { button, menu, primaryButton } from "../controls.js";
import { capitalised, h } from "../dom.js";
import { nameForm, submitButton } from "../forms.js";
import { openGameOptions } from "../game-options.js";
import { lessonOffer } from "../lesson-offer.js";
import { invitation, openDeviceLink } from "../links.js";
import { does, nameOf } from "../names.js";
import { announce } from "../notices.js";
import { rulesInForce } from "../rules-text.js";
import { setPaperPage } from "../shell.js";
import { clockField, hasFreeSeat, redraw, seatRow, sit } from "./seats.js";

/** What the page's frame depends on. @param {LobbyMessage} lobby */
const layoutOf = ({ seat, seats, maker }) =>
  JSON.stringify([seat, maker, seats[maker].name, seat === null && hasFreeSeat(seats)]);

export class Lobby {
  #state = h("p", { role: "status" });
  #seats = h("ul.rows.lobby");
  #rules = h("div");
  #actions = h("div.actions");
  /** A name that is being typed outlasts a change of maker. */
  #typed;
  #lobby;

  /**
   * @param {Send} send
   * @param {House} house
   * @param {LobbyMessage} lobby
   */
  constructor(send, house, lobby) {
    this.send = send;
    this.house = house;
    this.#lobby = lobby;
    this.#typed = house.name;
    this.#build();
    this.show(lobby);
  }

  /** @param {LobbyMessage} lobby */
  show(lobby) {
    const earlier = this.#lobby;
    this.#lobby = lobby;
    const { seat, seats, maker } = lobby;
    if (layoutOf(lobby) !== layoutOf(earlier)) this.#build();
    for (const [at, { name }] of seats.entries())
      if (name && !earlier.seats.some((each) => each.name === name))
        announce(`${nameOf(lobby, at)} sat down.`);
    redraw(this.#state, this.#stateInWords());
    redraw(
      this.#seats,
      seats.map((_, at) => seatRow(lobby, at, this.#control(at))),
    );
    redraw(this.#rules, this.#rulesSection());
    const mayDeal = seat === maker || (seat !== null && lobby.maker_is_idle);
    const label = seat === maker ? "Deal" : `Deal without waiting for ${nameOf(lobby, maker)}`;
    redraw(this.#actions, mayDeal && primaryButton(label, () => this.send({ type: "begin" })));
  }

  #build() {
    const { seat, seats, maker } = this.#lobby;
    const form = seat === null && hasFreeSeat(seats) && nameForm(this.#typed, sit, this.#seats);
    if (form) form.oninput = () => (this.#typed = String(new FormData(form).get("name")));
    const moveDevice = button("Use another device", () => openDeviceLink(location.pathname));
    setPaperPage(
      seat === maker ? "Your table" : `${nameOf(this.#lobby, maker)}'s table`,
      this.#state,
      form || [seat !== null && invitation(), this.#seats],
      seat !== maker && lessonOffer("_blank"),
      this.#rules,
      seat !== null && h("div.actions", {}, moveDevice),
      this.#actions,
    );
  }

  #stateInWords() {
    const { seat, seats, maker, rules } = this.#lobby;
    const guests = seats.flatMap(({ bot }, at) => (bot || at === maker ? [] : at));
    if (seat === maker && !guests.length)
      return "Send this link to your friends. Bots play the free seats.";
    if (seat === maker) return `${does(this.#lobby, guests, "sit")} with you. Deal when you like.`;
    if (seat !== null) return `Waiting for ${nameOf(this.#lobby, maker)} to deal…`;
    return hasFreeSeat(seats)
      ? `${rules.name} rules, ${rules.length}. Take a seat, or stay here to watch.`
      : "This table is full. Stay here, and you can watch the match when it begins.";
  }

  /** @param {number} at */
  #control(at) {
    const { seat, seats, maker } = this.#lobby;
    const { bot } = seats[at];
    if (!bot) {
      if (at === seat) return button("Leave", () => this.#leave(at));
      return seat === maker && button("Remove", () => this.send({ type: "vacate", seat: at }));
    }
    if (seat !== maker) return seat === null && submitButton("Sit here", at);
    const levels = Object.fromEntries(this.house.levels.map((each) => [each, capitalised(each)]));
    return menu(`Bot in seat ${at + 1}`, levels, bot, (level) =>
      this.send({ type: "level", seat: at, level }),
    );
  }

  /** The last person takes the lobby with them. @param {number} seat */
  async #leave(seat) {
    const { seats, match } = this.#lobby;
    if (seats.filter(({ bot }) => !bot).length > 1) return this.send({ type: "vacate", seat });
    if (match) await remove(`/api/history/${match}`);
    return location.assign("/");
  }

  #rulesSection() {
    const { seat, maker, rules } = this.#lobby;
    const change = () =>
      openGameOptions(this.#lobby.rules.form, (game) => this.send({ type: "configure", ...game }));
    return [
      h("h2.section", {}, `${rules.name} rules`, seat === maker && button("Change", change)),
      rulesInForce(rules),
      clockField(this.#lobby, this.send),
    ];
  }
}
