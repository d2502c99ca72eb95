// A player at the table: portrait, name, points taken and total.

import { chip } from "../cards.js";
import { fill, h } from "../dom.js";
import { nameOf, portraitOf } from "../names.js";

export class Nameplate {
  #name = h("span.name");
  #total = h("span.total");
  #taken = h("span.taken");
  #absence = h("span.absence");
  #scoring;

  constructor(seat) {
    this.seat = seat;
    const caption = h("div.caption", {}, this.#name, this.#total);
    this.element = h(
      "div.plate",
      { role: "group", "data-seat": seat },
      h("div.head", {}, portraitOf(seat), this.#absence),
      caption,
      this.#taken,
    );
  }

  draw(frame) {
    const { bot, present, stand_in, points, scoring, total, isToMove } = frame.seats[this.seat];
    const name = nameOf(frame, this.seat);
    const isAway = !bot && !present;
    this.element.ariaLabel = bot ? `${name}, ${bot} bot` : name;
    this.element.title = this.element.ariaLabel;
    this.element.classList.toggle("to-move", isToMove);
    this.element.classList.toggle("receiver", frame.ask === "pass" && frame.receiver === this.seat);
    this.element.classList.toggle("away", isAway);
    fill(this.#name, name);
    fill(this.#total, h("span.unseen", {}, "total "), String(total));
    fill(this.#absence, isAway && (stand_in ? "bot playing" : "away"));
    if (this.#scoring !== scoring.join()) {
      this.#scoring = scoring.join();
      const pointsChip = h(
        "span.points",
        {},
        points > 0 ? `+${points}` : String(points),
        h("span.unseen", {}, " points this deal"),
      );
      fill(
        this.#taken,
        scoring.length > 0 && pointsChip,
        scoring.filter(([, suit]) => suit !== "H").map(chip),
      );
    }
  }
}
