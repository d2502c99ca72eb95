// The entry point: each address has one module in pages/, which exports `show`.

import { NO_ANSWER, ServerError } from "./api.js";
import { loadDeck } from "./cards.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { toast } from "./notices.js";
import { applyPreferences, loadPreferences } from "./preferences.js";
import { showProblem } from "./shell.js";

const [first, , third] = location.pathname.slice(1).split("/");
const name = first === "m" ? third : first === "t" ? "table" : first || "home";

addEventListener("unhandledrejection", (event) => {
  toast(event.reason.message);
  if (event.reason instanceof ServerError) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
applyPreferences();
ignoreDoubleTaps();
try {
  const parts = [import(`./pages/${name}.js`), loadDeck(), loadPreferences()];
  const [page] = await Promise.all(parts).catch((cause) => {
    throw new Error(NO_ANSWER, { cause });
  });
  await page.show();
} catch (error) {
  showProblem(/** @type {Error} */ (error).message);
}
