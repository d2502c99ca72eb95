// What the first lesson says, in the place of the bar.

import { chip } from "../cards.js";
import { h } from "../dom.js";
import { settingsButton } from "../settings.js";

/** The text names cards as {QS}. @param {LessonNote} note */
export function lessonNote({ topic, text }) {
  const words = text.split(/{(..)}/).map((part, at) => (at % 2 ? chip(part) : part));
  return [
    h("div", {}, h("h1", {}, topic), h("a", { href: "/" }, "Skip the lesson"), settingsButton()),
    h("p", {}, words),
  ];
}
