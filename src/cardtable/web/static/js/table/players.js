// During a match: the list of players with its controls, and what latecomers and stand-ins need.

/** @import {Send} from "./seats.js" */

import { button, primaryButton } from "../controls.js";
import { byId, count, h } from "../dom.js";
import { confirm, nameForm, submitButton } from "../forms.js";
import { invitation, openDeviceLink } from "../links.js";
import { nameOf } from "../names.js";
import { dialog } from "../notices.js";
import { clockField, hasFreeSeat, redraw, seatRow, sit } from "./seats.js";

const OWN_SEAT_ELSEWHERE =
  "Is one of these seats yours? On the device where you sit, open Players and choose " +
  "“Use another device”.";

export class Players {
  #seats = h("ul.rows.lobby.in-play");
  #more = h("div");
  #strip = h("div.strip", { role: "status" });
  #scene;

  /**
   * Make it after the `Screen`, whose page gets a spectator's strip.
   * @param {Send} send
   * @param {House} house
   * @param {Scene} scene
   */
  constructor(send, house, scene) {
    this.send = send;
    this.house = house;
    this.#scene = scene;
    if (scene.seat === null) byId("page").prepend(this.#strip);
    this.receive(scene);
  }

  /** @param {Scene} scene */
  receive(scene) {
    this.#scene = scene;
    const { seat, seats, watchers } = scene;
    redraw(
      this.#seats,
      seats.map((_, at) => seatRow(scene, at, h("div.actions", {}, this.#controls(at)))),
    );
    redraw(
      this.#more,
      clockField(scene, this.send),
      seat !== null && watchers > 0 && h("p.quiet", {}, `${count(watchers, "spectator")}.`),
    );
    redraw(
      this.#strip,
      h("span", {}, this.#watching()),
      button(hasFreeSeat(seats) ? "Join" : "Players", () => this.open()),
    );
  }

  open() {
    /** @type {typeof sit} */
    const ask = (name, seat) => sit(name, seat).then(() => opened.close());
    const invite = () => dialog("Invite", h("p", {}, "Friends can watch, or join."), invitation());
    const opened =
      this.#scene.seat === null
        ? dialog(
            "Players",
            hasFreeSeat(this.#scene.seats)
              ? nameForm(this.house.name, ask, this.#seats)
              : [h("p", {}, "Every seat is taken. You can watch."), this.#seats],
            this.#more,
            h("p.quiet", {}, OWN_SEAT_ELSEWHERE),
          )
        : dialog(
            "Players",
            this.#seats,
            this.#more,
            h(
              "div.actions",
              {},
              button("Invite", invite),
              button("Use another device", () => openDeviceLink(location.pathname)),
            ),
          );
  }

  /** What this person must not miss, for the banner. */
  urgent() {
    const { seat, seats, maker, requests, winners } = this.#scene;
    if (seat !== null && seats[seat].stand_in && !winners.length)
      return [
        "A bot is playing for you.",
        primaryButton("Take my seat back", () => this.send({ type: "take_back" })),
      ];
    if (seat !== null && seat !== maker && this.#scene.maker_is_idle)
      return [
        `${nameOf(this.#scene, maker)} is not answering.`,
        button("Go on without them", () => this.send({ type: "hand_over", seat: maker })),
      ];
    const request = requests.find(({ admitted }) => !admitted);
    if (seat !== maker || !request) return [];
    /** @param {boolean} agrees */
    const answer = (agrees) => () => this.send({ type: "admit", seat: request.seat, agrees });
    return [
      `${request.name} asks for ${nameOf(this.#scene, request.seat)}'s seat.`,
      button("No", answer(false)),
      primaryButton("Let in", answer(true)),
    ];
  }

  #watching() {
    const { requests, maker, winners, rules, deal } = this.#scene;
    const own = requests.find((request) => request.own);
    if (!own) return "You are watching.";
    if (!own.admitted) return `Waiting for ${nameOf(this.#scene, maker)} to agree…`;
    if (winners.length || deal === rules.deals) return "You play if there is a rematch.";
    return `You play from the next deal${rules.deals ? "" : ", or in a rematch"}.`;
  }

  /** @param {number} at */
  #controls(at) {
    const { seat, seats, maker, requests, practice } = this.#scene;
    const request = requests.find((each) => each.seat === at);
    if (request) {
      const cancel = () => this.send({ type: "admit", seat: at, agrees: false });
      return [
        h("span.quiet", {}, `${request.name} ${request.admitted ? "is next" : "has asked"}`),
        (request.own || seat === maker) && button("Cancel", cancel),
      ];
    }
    if (seats[at].is_free)
      return seat === null && !practice && submitButton("Ask for this seat", at);
    if (at === seat) return !this.#scene.solo && button("Leave", () => this.#askToVacate(at));
    if (seat !== maker) return null;
    const handOver = () => this.send({ type: "hand_over", seat: at });
    return [
      !seats[at].stand_in &&
        button(this.#scene.winners.length ? "Do not wait" : "Let a bot play", handOver),
      button("Remove", () => this.#askToVacate(at)),
    ];
  }

  /** @param {number} seat */
  #askToVacate(seat) {
    const isOwn = seat === this.#scene.seat;
    const [verb, whose] = isOwn ? ["Leave", "your"] : ["Remove", "their"];
    const fate = this.#scene.winners.length
      ? "The seat is free in a rematch."
      : "A bot takes the seat for good.";
    confirm(
      isOwn ? "Leave the table?" : `Remove ${nameOf(this.#scene, seat)}?`,
      h("p", {}, `${fate} Finished deals stay in ${whose} history.`),
      verb,
      () => this.send({ type: "vacate", seat }),
    );
  }
}
