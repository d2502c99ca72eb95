// Where a link for another device leads. Nothing happens until the person says so.

import { get, post } from "../api.js";
import { primaryButton, toggle } from "../controls.js";
import { h, matchCount } from "../dom.js";
import { setPaperPage } from "../shell.js";

export async function show() {
  const link = `/api/devices/${location.pathname.split("/")[2]}`;
  /** @type {[House, LinkOffer]} */
  const [house, { name, is_same, own_matches }] = await Promise.all([get("/api/house"), get(link)]);
  if (is_same)
    return setPaperPage("Add a device", h("p", {}, "Open this link on your other device."));

  const form = { bring_matches: true };
  const go = primaryButton(name ? `Continue as ${name}` : "Continue", async () => {
    go.disabled = true; // The link works once, so a second click would only be refused.
    location.replace((await post(link, form).finally(() => (go.disabled = false))).page);
  });
  return setPaperPage(
    "Add this device",
    h("p", {}, `This browser gets the name, seats and history of ${name || "this link's owner"}.`),
    h("p", {}, "Go on only if that is you."),
    house.is_host && h("p", {}, "It stops being the host, until you open the host's link again."),
    own_matches > 0 &&
      !house.is_host && [
        toggle(
          `Bring the ${matchCount(own_matches)} played here`,
          true,
          (on) => (form.bring_matches = on),
        ),
        h("p.quiet", {}, "Whatever you leave behind will be out of this browser's reach."),
      ],
    h("div.actions", {}, h("a.button", { href: "/" }, "Cancel"), go),
  );
}
