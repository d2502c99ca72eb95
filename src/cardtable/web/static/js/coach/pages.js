// What the pages for progress, drills and positions share.

/** @import {Content} from "../dom.js" */

import { get, post } from "../api.js";
import { h, sleep } from "../dom.js";
import { setPaperPage } from "../shell.js";

const PAGES = { "/progress": "Progress", "/drills": "Drills", "/analyze": "Any position" };
const POLL_MS = 3000;

/** @param {Content[]} content */
export function setCoachPage(...content) {
  const here = /** @type {keyof typeof PAGES} */ (location.pathname);
  const links = Object.entries(PAGES).map(([href, label]) =>
    h("a", { href, "aria-current": href === here && "page" }, label),
  );
  setPaperPage(PAGES[here], h("nav.tabs", { "aria-label": "The coach" }, links), content);
}

/** If this fails, the deals are reviewed when the progress page is next opened. */
export const reviewInBackground = () => post("/api/reviews").catch(() => {});

/**
 * Have waiting deals reviewed, and `show` what `path` answers until it needs no more of them.
 * @type {(path: string, show: (answer: any) => boolean) => Promise<void>}
 */
export async function followReviews(path, show) {
  while (show(await get(path))) {
    await post("/api/reviews", { is_awaited: true });
    await sleep(POLL_MS);
  }
}
