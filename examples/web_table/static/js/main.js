// Start here. Every change to the state redraws the page from it.

import { hintsPanel, reviewPanel } from "./coach.js";
import * as confirm from "./confirm.js";
import { $, button, fill, make } from "./dom.js";
import { trouble } from "./forms.js";
import { gameScreen } from "./game.js";
import { listenToKeys, placeFocus } from "./keyboard.js";
import { knockPanel } from "./knocks.js";
import { lobbyScreen } from "./lobby.js";
import * as menu from "./menu.js";
import { withMotion } from "./motion.js";
import { drawPanel } from "./panel.js";
import { ignoreRepeats } from "./repeats.js";
import { matchesPanel, missedPanel } from "./result.js";
import { fetchOnce, joinRoom, reconnect } from "./session.js";
import { loadOptions, setupScreen } from "./setup.js";
import { firstUnreadSheet, hasUnreadSheet, sheetPanel } from "./sheet.js";
import { onUpdate, state, update } from "./state.js";
import { preferredLanguage, say, speak } from "./words.js";

const PANELS = {
  menu: menu.menuPanel,
  rules: menu.rulesPanel,
  plays: menu.playsPanel,
  pile: menu.pilePanel,
  knock: knockPanel,
  resign: confirm.resignPanel,
  leave: confirm.leavePanel,
  free: confirm.freePanel,
  hurry: confirm.hurryPanel,
  claim: confirm.claimPanel,
  missed: missedPanel,
  matches: matchesPanel,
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
  let contents = state.panel && PANELS[state.panel.name](state.panel);
  if (!contents) {
    state.panel = panelToBeRead();
    contents = state.panel && PANELS[state.panel.name](state.panel);
  }
  return contents;
}

/** What opens by itself: the results and the score sheets that this player has yet to see. */
function panelToBeRead() {
  if (state.table.missed_results.length > 0) return { name: "missed" };
  const isLastPlayShowing = state.moving && state.table.round_over;
  if (isLastPlayShowing || !hasUnreadSheet()) return null;
  return { name: "sheet", round: firstUnreadSheet() };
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
