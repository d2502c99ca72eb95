// A person's name, devices and data.

/** @import {Content} from "../dom.js" */

import { get, post, remove } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { confirm, nameForm, submitButton } from "../forms.js";
import { openDeviceLink } from "../links.js";
import { toast } from "../notices.js";
import { setPaperPage } from "../shell.js";

/** @type {(title: string, text: string, ...buttons: Content[]) => HTMLElement} */
const section = (title, text, ...buttons) =>
  h("li", {}, h("h2", {}, title), h("p", {}, text), h("div.actions", {}, buttons));

/** @param {string} name */
async function rename(name) {
  const saved = await post("/api/account", { name });
  toast(`you will be ${saved.name} at your next table`);
}

function askToSignOut() {
  const warning = "Your matches will be out of reach, unless you have added another device.";
  confirm("Sign out here?", h("p", {}, warning), "Sign out", async () => {
    await post("/api/account/sign-out");
    location.assign("/");
  });
}

/** @param {House} house */
function askToDelete({ is_host }) {
  const warning = [
    h("p", {}, "Your name, matches and statistics are deleted for good."),
    is_host && h("p", {}, "That includes every match that you played in the terminal."),
    h("p.quiet", {}, "Friends keep the matches that you shared, without your name."),
  ];
  confirm("Delete all your data?", warning, "Delete everything", async () => {
    await remove("/api/account");
    location.assign("/");
  });
}

export async function show() {
  /** @type {House} */
  const house = await get("/api/house");
  const form = nameForm(house.name, rename, h("div.actions", {}, submitButton("Save")));
  form.querySelector("input")?.removeAttribute("autofocus");
  setPaperPage(
    "Your account",
    h("p.quiet", {}, "There is no password: this browser remembers who you are."),
    h(
      "ul.rows",
      {},
      h("li", {}, form),
      house.is_host &&
        section(
          "You are the host",
          "See the live tables, and choose who can reach this server.",
          h("a.button", { href: "/hosting" }, "Hosting"),
        ),
      section(
        "Devices",
        "Play from a phone and a computer alike, with the same seats and history.",
        button("Add a device", () => openDeviceLink()),
        button("Sign out here", askToSignOut),
      ),
      section(
        "Your data",
        "The server keeps your name and your matches, and nothing else about you. " +
          "Whoever plays a daily deal sees your name beside your score in it.",
        button("Delete all my data", () => askToDelete(house)),
      ),
    ),
  );
}
