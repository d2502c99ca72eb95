// Links for other people and other devices, and opening the server so that they can use them.

import { get, post, tablePath } from "./api.js";
import { button, menu, primaryButton } from "./controls.js";
import { drawing, fill, h } from "./dom.js";
import { confirm } from "./forms.js";
import { dialog, toast } from "./notices.js";

const QUIET_ZONE = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const box = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const code = drawing(box, `<path d="${squares.join("")}"/>`);
  return h("div.qr", { role: "img", "aria-label": "QR code of the link" }, code);
}

/** A link to copy, with its QR code if another device can reach it. */
export function linkView(
  /** @type {Link} */ { url, qr },
  /** @type {string} */ label,
  scan = true,
) {
  const field = h("input", { readonly: true, value: url, "aria-label": label });
  field.onfocus = () => field.select();
  const copy = async () => {
    field.select();
    // Only a secure page has the newer way, and one on a home network is not secure.
    await navigator.clipboard?.writeText(url);
    const isCopied = navigator.clipboard || document.execCommand("copy");
    toast(isCopied ? "link copied" : "the link is selected, ready to copy");
  };
  return [scan && qrCode(qr), h("div.invitation", {}, field, button("Copy", copy))];
}

/** The host's button that lets in the home network, after a warning. @param {() => unknown} done */
export const openNetworkButton = (done) =>
  primaryButton("Open to my home network", async () => {
    /** @type {Hosting} */
    const { addresses } = await get("/api/hosting");
    if (!addresses.length) throw new Error("this computer is on no home network");
    let [address] = addresses;
    const labels = Object.fromEntries(addresses.map((each) => [each, each]));
    const warning = [
      h("p", {}, `Anyone on the same network can then play on this computer, at ${address}.`),
      h("p", {}, "Nothing is encrypted, so do this at home and not on public Wi-Fi."),
      h("p.quiet", {}, "It lasts until you stop the server, or close it in your account."),
      addresses.length > 1 && menu("Address", labels, address, (chosen) => (address = chosen)),
    ];
    confirm("Let in your home network?", warning, "Open", async () => {
      await post("/api/hosting/network", { address });
      await done();
    });
  });

/**
 * A link that is fetched, and fetched again if the host opens the server for it.
 * @type {(fetchLink: () => Promise<Link>, label: string) => HTMLElement}
 */
function sharedLink(fetchLink, label) {
  const holder = h("div.shared-link");
  async function draw() {
    /** @type {[House, Link]} */
    const [{ is_private, is_host }, link] = await Promise.all([get("/api/house"), fetchLink()]);
    fill(
      holder,
      linkView(link, label, !is_private),
      is_private && h("p.quiet", {}, "For now the link works only on this computer."),
      is_private && is_host && h("div.actions", {}, openNetworkButton(draw)),
    );
  }
  draw();
  return holder;
}

/** The link to the table of this page. */
export const invitation = () =>
  sharedLink(() => get(`${tablePath()}/invitation`), "Link to this table");

/**
 * Show a link that makes the browser that opens it some person's device.
 * @param {string} title
 * @param {string} explanation
 * @param {Parameters<typeof sharedLink>} link
 */
export function openOneTimeLink(title, explanation, ...link) {
  const warning = "It works once, within ten minutes. Give it to nobody else.";
  dialog(title, h("p", {}, explanation), sharedLink(...link), h("p.quiet", {}, warning));
}

/** Show a link that makes another browser this person, and opens at `page`. */
export function openDeviceLink(page = "/") {
  openOneTimeLink(
    "Add a device",
    "Scan or open this on your other device. It gets your name, seats and history.",
    () => post("/api/devices", { page }),
    "Link for your other device",
  );
}
