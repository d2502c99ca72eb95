// The seconds left for a move, wherever the page shows them.

import { all, h } from "../dom.js";

const TICK_MS = 250;
const URGENT_SECONDS = 5;

let deadline = 0;
let timer = 0;

function tick() {
  const seconds = Math.ceil((deadline - Date.now()) / 1000);
  for (const face of all(".clock")) {
    face.textContent = seconds > 0 ? `${seconds} s` : "";
    face.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  }
  clearTimeout(timer);
  if (seconds > 0) timer = setTimeout(tick, TICK_MS);
}

export const clockFace = () => h("span.clock", { role: "timer" });

/** @param {number | null} seconds none stops the clock */
export function setClock(seconds) {
  deadline = Date.now() + 1000 * (seconds ?? 0);
  tick();
}
