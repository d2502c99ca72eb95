// The offer of the first lesson, which stands until it is taken, closed or played past.

import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { preferences, remember } from "./preferences.js";

export const withdrawLessonOffer = () => remember({ offerLesson: false });

/** @param {"_self" | "_blank"} target another tab, where leaving this page would lose a place */
export function lessonOffer(target = "_self") {
  const close = iconButton("close", "No lesson, thanks", () => {
    withdrawLessonOffer();
    offer.remove();
  });
  const link = h("a", { href: "/lesson", target }, "New to Hearts? Learn in 3 minutes");
  const offer = h("p.offer", {}, link, close);
  return preferences.offerLesson && offer;
}
