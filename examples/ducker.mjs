// A Hearts bot that takes as few tricks as it can.
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

const order = (card) => 4 * "23456789TJQKA".indexOf(card[0]) + "CDHS".indexOf(card[1]);
const lowToHigh = (cards) => [...cards].sort((a, b) => order(a) - order(b));

function choose({ ask, legal, trick, rules }) {
  const cards = lowToHigh(legal);
  if (ask === "pass") return cards.slice(-rules.pass_size);
  if (trick.length === 0) return [cards[0]];
  const table = trick.map(([, card]) => card);
  const led = table[0][1];
  const winning = lowToHigh(table.filter((card) => card[1] === led)).at(-1);
  const losers = cards.filter((card) => card[1] !== led || order(card) < order(winning));
  return [losers.at(-1) ?? cards[0]];
}

for await (const line of createInterface({ input: stdin })) {
  stdout.write(JSON.stringify({ cards: choose(JSON.parse(line)) }) + "\n");
}
