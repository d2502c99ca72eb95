// Cards as drawings and as words. A card is its code, such as "QS" or "TH".

import { drawing, h } from "./dom.js";
import { preferences } from "./preferences.js";

const RANKS = "23456789TJQKA";
/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "Clubs", D: "Diamonds", S: "Spades", H: "Hearts" };
/** @type {Record<string, Record<string, string>>} */
const HELD = {
  K: { S: "sword", H: "sword", C: "sceptre", D: "sceptre" },
  Q: { S: "sceptre", H: "rose", C: "lily", D: "rose" },
  J: { S: "halberd", H: "lily", C: "halberd", D: "sword" },
};

export const PACK = [..."SHDC"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {number[]} ys */
const pairs = (...ys) =>
  ys.flatMap((y) => [
    [-39, y],
    [39, y],
  ]);
/** @param {number[]} ys */
const singles = (...ys) => ys.map((y) => [0, y]);
/**
 * Where the pips of each number stand, as [x, y]. Those below the middle hang upside down.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: singles(-100, 100),
  3: singles(-100, 0, 100),
  4: pairs(-100, 100),
  5: [...pairs(-100, 100), ...singles(0)],
  6: pairs(-100, 0, 100),
  7: [...pairs(-100, 0, 100), ...singles(-50)],
  8: [...pairs(-100, 0, 100), ...singles(-50, 50)],
  9: [...pairs(-111, -37, 37, 111), ...singles(0)],
  T: [...pairs(-111, -37, 37, 111), ...singles(-74, 74)],
};

/** Put the parts of the deck into the page, where every card refers to them. */
export async function loadDeck() {
  const markup = await (await fetch("/static/art/deck.svg")).text();
  document.body.append(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);
}

/** @param {Code} code */
export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

/** @param {Code} code */
export const suitName = ([, suit]) => SUIT_NAMES[suit].toLowerCase();

/** @param {Code} code */
const colours = ([rank, suit]) => `suit-${suit} rank-${rank}`;
/** @param {string} half */
const bothWays = (half) => `${half}<g transform="rotate(180)">${half}</g>`;
/** @type {(suit: string, x: number, y: number, size: number) => string} */
const pip = (suit, x, y, size) =>
  `<use href="#suit-${suit}" class="pip" transform="translate(${x} ${y}) scale(${size}) rotate(${y > 0 ? 180 : 0})"/>`;

/** @type {(rank: string, suit: string) => string} */
function court(rank, suit) {
  const half = `<use href="#figure-${rank}"/><g transform="translate(73 -30) rotate(5)">
    <use href="#held-${HELD[rank][suit]}"/><use href="#fist"/></g>`;
  return `<use href="#court-frame" class="court-frame"/>${bothWays(half)}<use href="#belt"/>${pip(suit, 0, 0, 0.23)}`;
}

/** @param {Code} code */
function middle([rank, suit]) {
  if (rank in HELD) return court(rank, suit);
  if (rank === "A")
    return `<use href="#ace-flourish" transform="scale(.9)"/>${pip(suit, 0, 0, 1.02)}`;
  return PIPS[rank].map(([x, y]) => pip(suit, x, y, PIPS[rank].length > 8 ? 0.47 : 0.55)).join("");
}

/** The whole index fits the corner that a fan leaves in sight. @param {Code} code */
const largeCorner = ([rank, suit]) =>
  `<g><use href="#rank-${rank}" class="index" transform="translate(-74 -117) scale(${rank === "T" ? 1.65 : 2} 1.95)"/>${pip(suit, -75, -23, 0.74)}</g>`;

/** The face of a card in both decks, for an element of class "card". @param {Code} code */
export function face(code) {
  const [rank, suit] = code;
  const corner = `<use href="#rank-${rank}" class="index" transform="translate(-93 -136)"/>${pip(suit, -94, -82, 0.42)}`;
  const decks = `<g class="classic">${middle(code)}${bothWays(corner)}</g><g class="large-print">${bothWays(largeCorner(code))}</g>`;
  return drawing("-125 -175 250 350", decks, colours(code));
}

/** A card that only lies there; face down without a code. @param {Code} [code] */
export function card(code) {
  return code
    ? h("span.card", { role: "img", "aria-label": cardName(code) }, face(code))
    : h("span.card.back");
}

/** @param {string} suit */
export const suitSign = (suit) => drawing("-55 -55 110 110", pip(suit, 0, 0, 1), `suit-${suit}`);

/** A card small enough to stand in a sentence. @param {Code} code */
export function chip(code) {
  const [rank, suit] = code;
  return h(
    `span.chip.suit-${suit}`,
    { role: "img", "aria-label": cardName(code) },
    rank.replace("T", "10"),
    suitSign(suit),
  );
}

/** The head of a court card, to stand for a player. @param {Code} code */
export const portrait = (code) =>
  drawing("-54 -157 108 108", `<use href="#figure-${code[0]}"/>`, `portrait ${colours(code)}`);

/**
 * A card's place in the hand, from those of its suit and its rank.
 * @type {Record<string, (suit: number, rank: number) => number>}
 */
const ORDERS = {
  "low to high": (suit, rank) => suit * RANKS.length + rank,
  "high to low": (suit, rank) => suit * RANKS.length - rank,
  "by rank": (suit, rank) => rank * RANKS.length + suit,
};

export const ORDER_NAMES = Object.keys(ORDERS);

/**
 * A hand in the person's order, with red and black suits in turn where they can be.
 * @param {Code[]} codes
 */
export function arranged(codes) {
  /** @param {string} suits */
  const held = (suits) => [...suits].filter((suit) => codes.some((code) => code[1] === suit));
  const [more, fewer] = [held("CS"), held("DH")].sort((a, b) => b.length - a.length);
  const suits = more.flatMap((suit, at) => [suit, fewer[at]]);
  /** @param {Code} code */
  const place = ([rank, suit]) =>
    ORDERS[preferences.order](suits.indexOf(suit), RANKS.indexOf(rank));
  return codes.toSorted((a, b) => place(a) - place(b));
}
