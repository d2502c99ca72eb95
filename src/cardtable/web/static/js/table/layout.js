// Where everything lies on a stage of a given size. Lengths are in pixels.

const CARD_SHAPE = 7 / 5;
const NARROWEST_STRIP = 33; // A hand that would show less of each card takes two rows.
const BACK_ROW_SHOWING = 0.56;
const FAN_RADIUS = 30; // card widths
const SHORT_STAGE = 430;
const WIDE = matchMedia("(min-aspect-ratio: 5/4)"); // As in table.css: the dock flanks the hand.

// By the number of players, clockwise from our own seat. A chair is [x, y], with x from -1 to 1
// and y from 0 (the top) to 1 (beside the trick). A spot in the trick is in card widths and heights.
// prettier-ignore
const CHAIRS = {
  3: [null, [-0.86, 0.08], [0.86, 0.08]],
  4: [null, [-1, 0.9], [0, 0], [1, 0.9]],
  5: [null, [-1, 1], [-0.46, 0], [0.46, 0], [1, 1]],
};
// prettier-ignore
const SPOTS = {
  3: [[0, 0.42], [-0.66, -0.42], [0.66, -0.42]],
  4: [[0, 0.5], [-0.9, 0], [0, -0.5], [0.9, 0]],
  5: [[0, 0.54], [-0.95, 0.26], [-0.52, -0.54], [0.52, -0.54], [0.95, 0.26]],
};

const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/** A small tilt that is always the same for one card. */
const tilt = (code) => ((code.charCodeAt(0) * 7 + code.charCodeAt(1) * 3) % 11) - 5;

export class Layout {
  constructor(width, height, players, seat, dealt) {
    this.width = width;
    this.height = height;
    this.players = players;
    this.seat = seat;
    this.isShort = height < SHORT_STAGE;
    this.cardWidth = Math.round(
      clamp(48, Math.min(width / 5, height / (!WIDE.matches ? 7.2 : this.isShort ? 5.4 : 6)), 164),
    );
    this.cardHeight = this.cardWidth * CARD_SHAPE;
    this.avatar = Math.round(clamp(34, this.cardWidth * 0.6, 84));
    this.handWidth = width - (WIDE.matches ? 2 * clamp(104, width * 0.13, 260) : width * 0.045);
    const rows = (this.rows = this.#rowsFor(dealt));
    this.isFanned = rows === 1 && !this.isShort;
    this.margin = this.isFanned ? 0.2 * this.cardHeight : 6;
    this.lift = 0.16 * this.cardHeight;
    this.promptY =
      height -
      this.margin -
      this.cardHeight * (1 + (rows - 1) * BACK_ROW_SHOWING) -
      this.lift -
      (this.isShort ? 14 : 22);

    this.topY = this.avatar * 1.08 + 4;
    const top = this.topY + this.avatar / 2 + (this.isShort ? 16 : 42);
    const bottom = this.promptY - (this.isShort ? 14 : 24);
    this.centre = { x: width / 2, y: (top + bottom) / 2 };
    this.reach = Math.min(width / 2 - this.avatar * 1.02, Math.max(height * 0.66, 260));
    this.trickScale = Math.min(
      1.05,
      (bottom - top) / (2.14 * this.cardHeight),
      (this.reach - this.avatar * 0.9) / (1.5 * this.cardWidth),
    );
  }

  #rowsFor(cards) {
    return (this.handWidth - this.cardWidth) / (cards - 1) < NARROWEST_STRIP && !this.isShort
      ? 2
      : 1;
  }

  #place(seat) {
    return (seat - this.seat + this.players) % this.players;
  }

  /** Where a seat's player sits, and where its tricks go. */
  chair(seat) {
    if (seat === this.seat)
      return { x: this.width / 2, y: this.height - this.cardHeight / 2, scale: 0.45 };
    const [x, y] = CHAIRS[this.players][this.#place(seat)];
    return {
      x: this.width / 2 + x * this.reach,
      y: this.topY + y * (this.centre.y - this.topY),
      scale: (0.62 * this.avatar) / this.cardWidth,
    };
  }

  /** One of the cards that another seat holds, fanned behind its portrait. */
  back(seat, at, held) {
    const { x, y, scale } = this.chair(seat);
    const angle = (at - (held - 1) / 2) * Math.min(11, 118 / held);
    const [radians, radius] = [(angle * Math.PI) / 180, 0.56 * this.avatar];
    return { x: x + radius * Math.sin(radians), y: y - radius * Math.cos(radians), angle, scale };
  }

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

  inTrick(seat, code) {
    const [x, y] = SPOTS[this.players][this.#place(seat)];
    return { ...this.#fromCentre(x, y), angle: tilt(code) };
  }

  /** One of the three places in the middle for a pass. */
  slot(at) {
    return this.#fromCentre((at - 1) * 1.04, -0.32);
  }

  /** Where the button for a pass goes, under the slots. */
  get buttonY() {
    return this.#fromCentre(0, 0.18).y + 32;
  }

  #fromCentre(x, y) {
    const scale = this.trickScale;
    return {
      x: this.centre.x + x * this.cardWidth * scale,
      y: this.centre.y + y * this.cardHeight * scale,
      scale,
    };
  }
}
