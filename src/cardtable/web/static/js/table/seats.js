// What the lobby and the list of players share: a row for each seat, and the clock.

/**
 * @import {Content} from "../dom.js"
 * @typedef {(action: Action) => void} Send
 */

import { post, tablePath } from "../api.js";
import { menu } from "../controls.js";
import { fill, h } from "../dom.js";
import { nameOf, portraitOf, teamOf } from "../names.js";

const CLOCKS = [0, 10, 20, 30, 60, 120];

/** @param {number} seconds */
const clockInWords = (seconds) => (seconds ? `${seconds} seconds` : "No limit");

/** @type {(table: LobbyMessage, seat: number) => string} */
function partnership(table, seat) {
  const partner = teamOf(table, seat).find((mate) => mate !== seat);
  if (partner === undefined || table.seats[partner].bot) return "";
  return partner === table.seat ? "your partner" : `${nameOf(table, partner)}'s partner`;
}

/** @type {(table: LobbyMessage, seat: number) => string} */
function note(table, seat) {
  const { bot, present, stand_in, is_free } = table.seats[seat];
  const notes = bot
    ? [`${bot} bot`]
    : is_free
      ? ["has left"]
      : [
          seat === table.maker && "runs the table",
          !present && "away",
          stand_in && !table.in_lobby && "a bot plays",
        ];
  return [...notes, partnership(table, seat)].filter(Boolean).join(", ");
}

/**
 * @param {LobbyMessage} table
 * @param {number} seat
 * @param {Content[]} controls
 */
export function seatRow(table, seat, ...controls) {
  const isFree = table.in_lobby && table.seats[seat].bot;
  const name = h("b", {}, isFree ? "Free seat" : nameOf(table, seat));
  return h(
    isFree ? "li.free" : "li",
    {},
    portraitOf(seat),
    h("div", {}, name, h("p.quiet", {}, note(table, seat))),
    controls,
  );
}

/** The maker's menu of times for a move, or for others the time that is set. */
export function clockField(/** @type {LobbyMessage} */ table, /** @type {Send} */ send) {
  const { seat, maker, clock } = table;
  if (seat !== maker) return clock > 0 && h("p", {}, `Time for a move: ${clockInWords(clock)}.`);
  const labels = Object.fromEntries([...CLOCKS, clock].map((each) => [each, clockInWords(each)]));
  return menu("Time for a move", labels, String(clock), (seconds) =>
    send({ type: "clock", seconds: Number(seconds) }),
  );
}

/** @param {Player[]} seats */
export const hasFreeSeat = (seats) => seats.some(({ is_free }) => is_free);

/** Take a free seat, or once the match has begun ask for it. */
export function sit(/** @type {string} */ name, /** @type {string | undefined} */ seat) {
  if (!seat) throw new Error("every seat has been taken");
  return post(`${tablePath()}/seat`, { seat: Number(seat), name });
}

/**
 * Fill `holder`, unless it would look the same: redrawing closes an open menu.
 * @type {(holder: HTMLElement, ...content: Content[]) => void}
 */
export function redraw(holder, ...content) {
  const draft = fill(/** @type {HTMLElement} */ (holder.cloneNode()), content);
  if (!draft.isEqualNode(holder)) fill(holder, [...draft.childNodes]);
}
