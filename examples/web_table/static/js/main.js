// Start here. Every change to the state redraws the page from it.

import { hintsPanel, reviewPanel } from "./coach.js";
import { $, button, fill, make } from "./dom.js";
import { trouble } from "./forms.js";
import { gameScreen } from "./game.js";
import { listenToKeys, placeFocus } from "./keyboard.js";
import { lobbyScreen } from "./lobby.js";
import * as menu from "./menu.js";
import { withMotion } from "./motion.js";
import { drawPanel } from "./panel.js";
import { ignoreRepeats } from "./repeats.js";
import { fetchOnce, joinRoom, reconnect } from "./session.js";
import { loadOptions, setupScreen } from "./setup.js";
import { hasUnreadSheet, sheetPanel } from "./sheet.js";
import { onUpdate, state, update } from "./state.js";
import { preferredLanguage, say, speak } from "./words.js";

const PANELS = {
  menu: menu.menuPanel,
  rules: menu.rulesPanel,
  plays: menu.playsPanel,
  pile: menu.pilePanel,
  knock: menu.knockPanel,
  resign: menu.resignPanel,
  leave: menu.leavePanel,
  sheet: sheetPanel,
  hints: hintsPanel,
  review: reviewPanel,
};

function noTableScreen() {
  const isClosed = state.link === "closed";
  return make(
    "div",
    { id: "no-table", class: "page" },
    make("h1", {}, "Scopa"),
    make("p", { role: "alert" }, isClosed ? say(state.farewell) : say("Connecting…")),
    make("a", { class: "button primary", href: "." }, say("New table")),
    isClosed && button({ onclick: reconnect }, say("Try now")),
    trouble(),
  );
}

function screen() {
  if (!state.room) return setupScreen();
  if (!state.table || state.link === "closed") return noTableScreen();
  return state.table.started ? gameScreen() : lobbyScreen();
}

function panelContents() {
  if (!state.table || state.link === "closed") return null;
  const isLastPlayShowing = state.moving && state.table.round_over;
  if (!state.panel && !isLastPlayShowing && hasUnreadSheet()) {
    state.panel = { name: "sheet", round: state.table.sheets - 1 };
  }
  const contents = state.panel && PANELS[state.panel.name](state.panel);
  if (!contents) state.panel = null;
  return contents;
}

function draw() {
  withMotion(() => fill($("#screen"), screen()));
  const contents = panelContents();
  drawPanel(contents);
  fetchOnce(contents?.needs);
  placeFocus();
  const isMyTurn = state.table?.can_play && state.link === "open";
  document.title = isMyTurn ? `${say("Your turn")} · Scopa` : "Scopa";
}

await speak(preferredLanguage()).catch(() => speak("en"));
onUpdate(draw);
ignoreRepeats();
listenToKeys();
// Going back, or following a private link to this same table, starts afresh.
addEventListener("popstate", () => location.reload());
// Count down for a player who is away.
setInterval(() => state.table?.players.some(({ seconds_left }) => seconds_left) && update(), 1000);

const room = new URLSearchParams(location.search).get("room");
if (room) joinRoom(room);
else await loadOptions();
