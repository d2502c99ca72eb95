// A table's page: its lobby, and then its match.

/** @import {Contents} from "../dom.js" */

import { get } from "../api.js";
import { button } from "../controls.js";
import { all, h, sentence } from "../dom.js";
import { banner, toast } from "../notices.js";
import { showProblem } from "../shell.js";
import { load, save } from "../storage.js";
import { Lobby } from "../table/lobby.js";
import { Players } from "../table/players.js";
import { sceneOf } from "../table/scene.js";
import { Screen } from "../table/screen.js";
import { TableSocket } from "../table/socket.js";

const NEWS_KEY = "cardtable-news";
const NOT_SAVED = "The server cannot save just now. You can play on, and it keeps trying.";

const closeDialogs = () =>
  all("dialog[open]").forEach((each) => /** @type {HTMLDialogElement} */ (each).close());

class TablePage {
  /** @type {LobbyMessage | null} */
  #last = null;
  /** As the server last sent it. @type {TableState | null} */
  #table = null;
  /** @type {Lobby | null} */
  #lobby = null;
  /** @type {{screen: Screen, players: Players} | null} */
  #match = null;
  #isReloading = false;
  #bannerText = "";

  /** @type {TableSocket} */
  #socket = new TableSocket({
    message: (message) => this.#receive(message),
    connected: () => this.#setBanner([]),
    lost: (reason) => {
      this.#match?.screen.restorePrompt(); // No answer will come now.
      this.#setBanner([sentence(reason || "the connection was lost"), " Reconnecting…"]);
    },
    idle: (reason) =>
      this.#setBanner([sentence(reason), button("Continue", () => this.#socket.connect())]),
    turnedAway: (reason) => {
      this.#setBanner([]);
      this.#match?.screen.close();
      closeDialogs();
      showProblem(reason);
    },
  });

  /** @param {Action} action */
  #send = (action) => {
    const isSent = this.#last && this.#socket.send({ ...action, turn: this.#last.turn });
    if (!isSent) toast("there is no connection; try again in a moment");
    return Boolean(isSent);
  };

  /** @param {House} house */
  constructor(house) {
    this.house = house;
  }

  /** @param {Exclude<ServerMessage, Ping>} message */
  #receive(message) {
    if (this.#isReloading) {
      if (message.type === "notice") save("sessionStorage", NEWS_KEY, message.text);
    } else if (message.type === "update") this.#update(message);
    else if (message.type === "notice") toast(message.text);
    else if (message.type === "hint") this.#match?.screen.showHint(message);
    else if (message.type === "checked") this.#match?.screen.showCheck(message);
    else if (message.type === "reaction") this.#match?.screen.showReaction(message);
    else if (this.#match) this.#match.screen.showRefusal(message);
    else if (!message.stale) toast(message.reason);
  }

  /** @param {Update} update */
  #update(update) {
    const table = /** @type {TableState} */ (this.#table = update.table ?? this.#table);
    const scene = sceneOf(update, table);
    if (scene) this.#showScene(scene);
    else this.#showLobby({ ...table, turn: update.turn });
    const urgent = this.#match?.players.urgent() ?? [];
    this.#setBanner(urgent.length || table.saved ? urgent : [NOT_SAVED]);
  }

  /** @param {LobbyMessage} lobby */
  #showLobby(lobby) {
    this.#last = lobby;
    if (this.#lobby) this.#lobby.show(lobby);
    else this.#lobby = new Lobby(this.#send, this.house, lobby);
  }

  /** A screen draws one match from one seat, so a change of either loads the page afresh. */
  #showScene(/** @type {Scene} */ scene) {
    const last = this.#last;
    this.#last = scene;
    if (!this.#match) {
      closeDialogs();
      const screen = new Screen(scene, this.#send, () => this.#match?.players.open());
      this.#match = { screen, players: new Players(this.#send, this.house, scene) };
    } else if (scene.seat !== last?.seat || scene.address !== last.address) {
      this.#isReloading = true;
      location.reload();
    } else {
      this.#match.screen.receive(scene);
      this.#match.players.receive(scene);
    }
  }

  /** Redrawing a banner that is the same would have it read out again. @param {Contents} content */
  #setBanner(content) {
    const text = h("p", {}, content).innerHTML;
    if (text !== this.#bannerText) banner(...content);
    this.#bannerText = text;
  }
}

export async function show() {
  new TablePage(await get("/api/house"));
  const news = load("sessionStorage", NEWS_KEY);
  save("sessionStorage", NEWS_KEY, null);
  if (news) toast(news);
}
