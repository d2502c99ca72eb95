// A person's name, devices and data.

/** @import {Content} from "../dom.js" */

import { get, post, remove } from "../api.js";
import { button } from "../controls.js";
import { h, moment } from "../dom.js";
import { confirm, nameForm, submitButton } from "../forms.js";
import { openDeviceLink } from "../links.js";
import { dialog, toast } from "../notices.js";
import { setPaperPage } from "../shell.js";

/** @type {(title: string, text: string | Content[], ...buttons: Content[]) => HTMLElement} */
const section = (title, text, ...buttons) =>
  h(
    "li",
    {},
    h("h2", {}, title),
    Array.isArray(text) ? text : h("p", {}, text),
    h("div.actions", {}, buttons),
  );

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

/** @param {OwnDevice} device */
function deviceEntry({ id, label, added, is_shared, is_this }) {
  const name = is_shared ? "Any browser that has not been here since the upgrade" : label;
  const warning = h("p", {}, "It loses your seats and your history, until you add it again.");
  const askToRevoke = () =>
    confirm("Sign it out?", warning, "Sign out", () =>
      remove(`/api/account/devices/${id}`).then(show),
    );
  const note = is_this ? "This device" : !is_shared && `Added ${moment(added)}`;
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, name), note && h("p.quiet", {}, note)),
    !is_this && h("div.actions", {}, button("Sign out", askToRevoke)),
  );
}

/** An app on a home screen has its own cookies, and no address bar. */
function askForLink() {
  const field = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    autofocus: true,
  });
  const form = h(
    "form",
    {},
    h("label.stacked", {}, "The link from “Add a device” on your other device", field),
    h("div.actions", {}, submitButton("Continue")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const [path] = field.value.match(/\/(device|host)\/[\w-]+/) ?? [];
    if (path) location.assign(path);
    else toast("that is not a link for a device");
  };
  dialog("Enter a link", form);
}

/** @param {House} house */
function askToDelete({ is_host }) {
  const warning = [
    h("p", {}, "Your name, matches, rating, settings and sets of rules are deleted for good."),
    is_host && h("p", {}, "That includes every match that you played in the terminal."),
    h("p.quiet", {}, "Friends keep the matches that you shared, without your name."),
  ];
  confirm("Delete all your data?", warning, "Delete everything", async () => {
    await remove("/api/account");
    location.assign("/");
  });
}

export async function show() {
  /** @type {[House, OwnDevice[]]} */
  const [house, devices] = await Promise.all([
    get("/api/house"),
    get("/api/account/devices").catch(() => []),
  ]);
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
        [
          h(
            "p",
            {},
            "Play from a phone and a computer alike, with the same seats, history and settings.",
          ),
          devices.length > 0 && h("ul.rows.history.devices", {}, devices.map(deviceEntry)),
        ],
        button("Add a device", () => openDeviceLink()),
        button("Enter a link", askForLink),
        button("Sign out here", askToSignOut),
      ),
      section(
        "Your data",
        "The server keeps your name, matches, settings, sets of rules and the list of your devices. " +
          "Whoever plays a daily deal sees your name beside your score in it.",
        button("Delete all my data", () => askToDelete(house)),
      ),
    ),
  );
}
