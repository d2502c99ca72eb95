// A table's page: its lobby, and then its match.

import { get, tablePath } from "../api.js";
import { button } from "../controls.js";
import { sentence } from "../dom.js";
import { banner, toast } from "../notices.js";
import { preferences, remember } from "../preferences.js";
import { showProblem } from "../shell.js";
import { TableSocket } from "../table/socket.js";
import { Lobby } from "../table/lobby.js";
import { Screen } from "../table/screen.js";

export async function show() {
  const house = await get("/api/house");
  let lobby, screen;

  const socket = new TableSocket({
    lobby(message) {
      (lobby ??= new Lobby(socket, house)).show(message);
    },
    scene(scene) {
      if (screen) screen.receive(scene);
      else screen = new Screen(socket, scene);
      remember({
        lastTable: scene.winners.length ? null : { path: tablePath(), at: Date.now() / 1000 },
      });
    },
    hint: (hint) => screen.showHint(hint),
    notice: ({ text }) => toast(text),
    refused: (refusal) => (screen ? screen.showRefusal(refusal) : toast(refusal.reason)),
    connected: () => banner(),
    lost: (reason) => banner(sentence(reason || "the connection was lost"), " Reconnecting…"),
    idle: (reason) =>
      banner(
        sentence(reason),
        button("Continue", () => socket.connect()),
      ),
    turnedAway(reason) {
      banner();
      if (preferences.lastTable?.path === tablePath()) remember({ lastTable: null });
      showProblem(reason);
    },
  });
}
