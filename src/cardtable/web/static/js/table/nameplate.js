// A player at the table: portrait, name, total, and the points taken in this deal.

/** @import {Frame} from "./frame.js" */

import { chip } from "../cards.js";
import { icon } from "../controls.js";
import { figure, fill, h } from "../dom.js";
import { isLong, nameOf, portraitOf, teamOf } from "../names.js";

const MOST_CHIPS = 4;

export class Nameplate {
  #name = h("span.name");
  #total = h("span.total");
  #taken = h("span.taken");
  #note = h("span.note");
  #botMark = h("span.bot-mark", {}, icon("bot"));
  #scoring = "";

  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
    this.element = h(
      "div.plate",
      { role: "group", "data-seat": seat },
      h("div.head", {}, portraitOf(seat), this.#botMark, this.#note),
      h("div.caption", {}, this.#name, this.#total),
      this.#taken,
    );
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { element, seat } = this;
    const { bot, present, stand_in, points, scoring, isToMove } = frame.seats[seat];
    const name = nameOf(frame, seat);
    const isAway = !bot && !present;
    const team = teamOf(frame, seat);
    const isPartner = seat !== frame.seat && team.some((mate) => mate === frame.seat);
    element.title = element.ariaLabel = bot ? `${name}, ${bot} bot` : name;
    element.dataset.team = team.length > 1 ? String(team[0]) : "";
    element.classList.toggle("to-move", isToMove);
    element.classList.toggle("receiver", frame.ask === "pass" && frame.receiver === seat);
    element.classList.toggle("long", isLong(name));
    element.classList.toggle("away", isAway);
    this.#botMark.hidden = !bot && !stand_in;
    fill(this.#name, name);
    fill(this.#total, h("span.unseen", {}, "total "), figure(frame.totals[seat]));
    const roles = [isPartner && "partner", seat === frame.dealer && "dealer"].filter(Boolean);
    fill(this.#note, stand_in ? "bot playing" : isAway ? "away" : roles.join(", "));
    if (this.#scoring !== `${points} ${scoring}`) this.#drawTaken(points, scoring);
  }

  /**
   * @param {number} points
   * @param {Code[]} scoring
   */
  #drawTaken(points, scoring) {
    this.#scoring = `${points} ${scoring}`;
    const sum = h(
      points > 0 ? "span.points" : "span.points.bonus",
      {},
      points > 0 && "+",
      figure(points),
      h("span.unseen", {}, " points this deal"),
    );
    const notable = scoring.filter(([, suit]) => suit !== "H").slice(-MOST_CHIPS);
    fill(this.#taken, (points !== 0 || scoring.length > 0) && sum, notable.map(chip));
  }
}
