// A person's rating: in a sentence, and as a chart beside the levels.

/** @import {Content} from "./dom.js" */

import { get } from "./api.js";
import { drawing, fill, h } from "./dom.js";

const [WIDTH, HEIGHT, RIGHT, PAD, LINE] = [340, 170, 88, 8, 11];
const LEAST_MARGIN = 180; // Above and below the line, so that a level or two show.
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {{rating: number, uncertainty: number}} rated */
export const ratingFigure = ({ rating, uncertainty }) => [
  h("b", {}, String(rating)),
  h("small", {}, ` ±\u00a0${uncertainty}`),
];

/**
 * For the end of a match. It stays empty for someone who has no rating.
 * @param {(level: string) => Content} offer follows the sentences
 */
export function ratingNote(offer = () => null) {
  const note = h("p.rating-note");
  /** @param {Rating} rating */
  const words = (rating) => [
    ["Your rating is ", ratingFigure(rating), `. For an even game, play ${rating.level} bots. `],
    offer(rating.level),
  ];
  get("/api/rating").then(
    (rating) => rating && fill(note, words(rating)),
    () => {}, // The score sheet does without.
  );
  return note;
}

/** The rating after each match, in a band of its uncertainty. @param {Rating} rating */
export function ratingChart({ history, levels }) {
  const points = history.length > 1 ? history : [history[0], history[0]];
  const low = Math.min(...points.map((it) => it.rating - Math.max(it.uncertainty, LEAST_MARGIN)));
  const high = Math.max(...points.map((it) => it.rating + Math.max(it.uncertainty, LEAST_MARGIN)));
  const end = WIDTH - RIGHT;
  /** @param {number} rating */
  const y = (rating) => PAD + ((high - rating) / (high - low)) * (HEIGHT - 2 * PAD);
  /** @param {number} side of the band: 1, -1, or 0 for its middle */
  const path = (side) =>
    points.map(
      (it, at) => `${(at * end) / (points.length - 1)},${y(it.rating + side * it.uncertainty)}`,
    );
  let labelY = Infinity;
  const rules = Object.entries(levels)
    .filter(([, rating]) => low <= rating && rating <= high)
    .map(([level, rating]) => {
      labelY = Math.min(y(rating) + 3, labelY - LINE); // Levels may be closer than their names fit.
      return `<path class="rule" d="M0 ${y(rating)}H${end}"/><text x="${end + 8}" y="${labelY}">${level} ${rating}</text>`;
    });
  const [first, last] = [points[0], points[points.length - 1]];
  const markup = `<polygon points="${[...path(1), ...path(-1).reverse()].join(" ")}"/>${rules.join("")}
    <polyline points="${path(0).join(" ")}"/><circle cx="${end}" cy="${y(last.rating)}" r="3.5"/>`;
  const ladder = Object.entries(levels).map(([level, rating]) => `${level}\u00a0${rating}`);
  return h(
    "figure.rating-chart",
    {},
    drawing(`0 0 ${WIDTH} ${HEIGHT}`, markup, "graph"),
    h(
      "figcaption.quiet",
      {},
      `After each match since ${DAY.format(1000 * first.time)}, when it was ${first.rating}. `,
      `The bots: ${ladder.join(", ")}.`,
    ),
  );
}
