// The Settings dialog. Each change takes effect at once.

import { ORDER_NAMES, arranged, card } from "./cards.js";
import { choices, iconButton, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { dialog } from "./notices.js";
import { PACE_NAMES, preferences, remember } from "./preferences.js";

const SAMPLE = ["4C", "TC", "7D", "QS", "AH"];

/** @type {(label: string, key: "sound" | "fourColour" | "reactions" | "playForced" | "playEnding" | "tutor") => HTMLElement} */
export const onOrOff = (label, key) =>
  toggle(label, preferences[key], (value) => remember({ [key]: value }));

function openSettings() {
  const sample = h("div.sample", { "aria-hidden": "true" });
  const drawSample = () => fill(sample, arranged(SAMPLE).map(card), card());
  /** @type {(label: string, key: "pace" | "deck" | "back" | "felt" | "order", values: string[]) => HTMLElement} */
  const oneOf = (label, key, values) =>
    choices(label, values, preferences[key], (value) => {
      remember({ [key]: value });
      drawSample();
    });
  dialog(
    "Settings",
    h(
      "div",
      {},
      oneOf("Pace", "pace", PACE_NAMES),
      onOrOff("Sound", "sound"),
      onOrOff("Show reactions", "reactions"),
      onOrOff("Play a forced card for me", "playForced"),
      onOrOff("Play out an ending with no points left", "playEnding"),
      onOrOff("Tutor: warn me before a costly card (counts as assisted)", "tutor"),
    ),
    h(
      "div",
      {},
      drawSample(),
      oneOf("Deck", "deck", ["classic", "large print"]),
      oneOf("Sort my hand", "order", ORDER_NAMES),
      oneOf("Back", "back", ["red", "blue", "black"]),
      oneOf("Felt", "felt", ["green", "navy", "wine"]),
      onOrOff("Four-colour deck", "fourColour"),
    ),
  ).classList.add("settings");
}

export const settingsButton = () => iconButton("settings", "Settings", openSettings);
