// Where everything lies on a stage of a given size. Lengths are in pixels.

/** @import {Frame} from "./frame.js" */

const CARD_SHAPE = 7 / 5;
const BACK_ROW_SHOWING = 0.56;
const FAN_RADIUS = 30; // card widths
const SHORT_STAGE = 430;
const FLAT_STAGE = 360;
const HALF_A_NAMEPLATE = 46;
const BUTTON_HEIGHT = 46;
const WIDE = matchMedia("(min-aspect-ratio: 5/4)"); // As in players.css: the dock flanks the hand.

/**
 * By the number of players, clockwise from the near seat, which has no chair. A chair is [x, y],
 * with x from -1 to 1 and y from 0 (the top) to 1 (beside the trick).
 * @type {Record<number, number[][]>}
 */
// prettier-ignore
const CHAIRS = {
  3: [[], [-0.86, 0.08], [0.86, 0.08]],
  4: [[], [-1, 0.9], [0, 0], [1, 0.9]],
  5: [[], [-1, 1], [-0.46, 0], [0.46, 0], [1, 1]],
  6: [[], [-1, 1.3], [-0.8, 0.04], [0, 0], [0.8, 0.04], [1, 1.3]],
};
/** The same for spots in the trick, in card widths and heights. @type {typeof CHAIRS} */
// prettier-ignore
const SPOTS = {
  3: [[0, 0.42], [-0.66, -0.42], [0.66, -0.42]],
  4: [[0, 0.5], [-0.9, 0], [0, -0.5], [0.9, 0]],
  5: [[0, 0.54], [-0.95, 0.26], [-0.52, -0.54], [0.52, -0.54], [0.95, 0.26]],
  6: [[0, 0.56], [-1.02, 0.5], [-1.02, -0.5], [0, -0.56], [1.02, -0.5], [1.02, 0.5]],
};

/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** A small tilt that is always the same for one card. @param {Code} code */
const tilt = (code) => ((code.charCodeAt(0) * 7 + code.charCodeAt(1) * 3) % 11) - 5;

/**
 * The players sit round an oval. A flat stage, as on a phone held sideways, has no room for one:
 * there they sit in a row, each above the card that they play.
 */
export class Layout {
  /**
   * @param {number} width
   * @param {number} height
   * @param {number} flank what the dock takes of each side, where it flanks the hand
   * @param {Frame} frame
   */
  constructor(width, height, flank, frame) {
    this.width = width;
    this.height = height;
    this.frame = frame;
    this.isShort = height < SHORT_STAGE;
    this.isFlat = WIDE.matches && height < FLAT_STAGE;
    const widthsHigh = !WIDE.matches ? 7.2 : this.isFlat ? 5 : 6;
    this.cardWidth = Math.round(clamp(48, Math.min(width / 5, height / widthsHigh), 164));
    this.cardHeight = this.cardWidth * CARD_SHAPE;
    this.avatar = Math.round(clamp(34, this.cardWidth * 0.6, 84));

    this.handWidth =
      width - (WIDE.matches ? 2 * flank + (this.isShort ? 8 : this.cardWidth / 3) : width * 0.045);
    this.rows = this.#rowsFor(frame.share);
    this.isFanned = this.rows === 1 && !this.isShort;
    this.margin = this.isFanned ? 0.2 * this.cardHeight : 6;
    this.lift = 0.16 * this.cardHeight;
    const handHeight = this.cardHeight * (1 + (this.rows - 1) * BACK_ROW_SHOWING);
    const halfAPrompt = this.isShort ? 14 : 22;
    this.promptY = height - this.margin - handHeight - this.lift - halfAPrompt;

    this.topY = this.avatar * (this.isFlat ? 0.5 : 1.08) + 4;
    const top = this.topY + this.avatar / 2 + (this.isFlat ? 17 : this.isShort ? 30 : 42);
    const bottom = this.promptY - halfAPrompt - 2;
    this.centre = { x: width / 2, y: (top + bottom) / 2 };
    const halfAPlayer = Math.max(this.avatar * 1.02, HALF_A_NAMEPLATE);
    this.reach = Math.min(width / 2 - halfAPlayer, Math.max(height * 0.66, 300));
    const middleWidth = 2 * (this.reach - halfAPlayer * 0.9);
    /** @type {(across: number, down: number, room: number) => number} */
    const scaleFor = (across, down, room) =>
      Math.min(1.05, room / (down * this.cardHeight), middleWidth / (across * this.cardWidth));
    this.trickScale = scaleFor(3, this.isFlat ? 1.06 : 2.14, bottom - top);

    const slotsBottom = bottom - (this.isFlat ? 2 : BUTTON_HEIGHT);
    this.slotY = (top + slotsBottom) / 2;
    this.slotScale = scaleFor(Math.max(3, frame.rules.pass_size) * 1.04, 1.06, slotsBottom - top);
  }

  /** A hand takes two rows if one would show too little of each card. @param {number} cards */
  #rowsFor(cards) {
    const strip = (this.handWidth - this.cardWidth) / Math.max(1, cards - 1);
    return strip < (this.isFlat ? 25 : 33) ? 2 : 1;
  }

  /** How many seats clockwise of the near one. @param {number} seat */
  #place(seat) {
    const { nearSeat, players } = this.frame;
    return (seat - nearSeat + players) % players;
  }

  /** The x of a seat in the row. The near seat's card lies in the middle. @param {number} seat */
  #column(seat) {
    const { players } = this.frame;
    const [place, middle] = [this.#place(seat), Math.floor(players / 2)];
    const column = place === 0 ? middle : place - Number(place <= middle);
    return this.width / 2 + ((2 * column + 1) / players - 1) * this.reach;
  }

  /** Where a seat's player sits, and where its tricks go. @param {number} seat */
  chair(seat) {
    if (seat === this.frame.nearSeat)
      return { x: this.width / 2, y: this.height - this.cardHeight / 2, scale: 0.45 };
    const scale = (0.62 * this.avatar) / this.cardWidth;
    if (this.isFlat) return { x: this.#column(seat), y: this.topY, scale };
    const [x, y] = CHAIRS[this.frame.players][this.#place(seat)];
    return {
      x: this.width / 2 + x * this.reach,
      y: this.topY + y * (this.centre.y - this.topY),
      scale,
    };
  }

  /**
   * One of the cards that another seat holds, fanned behind its portrait.
   * @param {number} seat
   * @param {number} at
   * @param {number} held
   */
  back(seat, at, held) {
    if (seat === this.frame.nearSeat) return this.inHand(at, held, false);
    const { x, y, scale } = this.chair(seat);
    const angle = (at - (held - 1) / 2) * Math.min(11, 118 / held);
    const [radians, radius] = [(angle * Math.PI) / 180, 0.56 * this.avatar];
    return { x: x + radius * Math.sin(radians), y: y - radius * Math.cos(radians), angle, scale };
  }

  /**
   * @param {number} at
   * @param {number} held
   * @param {boolean} isLifted
   */
  inHand(at, held, isLifted) {
    const inBackRow = this.#rowsFor(held) === 2 ? Math.ceil(held / 2) : 0;
    const [place, inRow] = at < inBackRow ? [at, inBackRow] : [at - inBackRow, held - inBackRow];
    const widest = this.cardWidth * (this.cardWidth < 100 ? 0.7 : 0.52);
    const offset =
      (place - (inRow - 1) / 2) *
      Math.min(widest, (this.handWidth - this.cardWidth) / Math.max(1, inRow - 1));
    const radius = this.isFanned ? FAN_RADIUS * this.cardWidth : Infinity;
    const row = inBackRow ? Number(at < inBackRow) : (this.rows - 1) / 2;
    const rise = row * BACK_ROW_SHOWING * this.cardHeight + (isLifted ? this.lift : 0);
    return {
      x: this.width / 2 + offset,
      y: this.height - this.margin - this.cardHeight / 2 - rise + offset ** 2 / (2 * radius),
      angle: ((offset / radius) * 180) / Math.PI,
    };
  }

  /** @param {Play} play */
  inTrick([seat, code]) {
    const [scale, angle] = [this.trickScale, tilt(code)];
    if (this.isFlat) return { x: this.#column(seat), y: this.centre.y, scale, angle };
    const [x, y] = SPOTS[this.frame.players][this.#place(seat)];
    return {
      x: this.centre.x + x * this.cardWidth * scale,
      y: this.centre.y + y * this.cardHeight * scale,
      scale,
      angle,
    };
  }

  /** One of the places in the middle for a pass. @param {number} at */
  slot(at) {
    const [scale, across] = [this.slotScale, (at - (this.frame.rules.pass_size - 1) / 2) * 1.04];
    return { x: this.centre.x + across * this.cardWidth * scale, y: this.slotY, scale };
  }
}
