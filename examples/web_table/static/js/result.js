// The end of a match: who won and why, and what to do next.

import { button, make } from "./dom.js";
import { aimWords } from "./names.js";
import { openPanel } from "./panel.js";
import { mySide, sideName, withSymbol } from "./pieces.js";
import { request } from "./session.js";
import { state } from "./state.js";
import { joined, say } from "./words.js";

function reason() {
  const { conceded, sheet, aim, view } = state.table;
  const outright = sheet.find((line) => line.outright_winner !== null);
  if (conceded !== null) return say("Resigned: {side}", { side: sideName(conceded) });
  if (outright) return say("{title} wins the match outright, whatever the totals.", outright);
  return `${view.totals.join(" – ")} · ${aimWords(aim)}`;
}

export function verdict() {
  const { seat, view } = state.table;
  const isMine = seat !== null && view.winner === mySide();
  return make(
    "div",
    { class: "verdict" },
    make("h3", {}, isMine ? say("You win!") : say("The match goes to")),
    make("b", {}, withSymbol(view.winner, sideName(view.winner))),
    make("p", {}, reason()),
  );
}

function rematch() {
  const { players, seat } = state.table;
  const names = (wanted) => joined(players.filter(wanted).map((player) => player.short_name));
  if (players[seat].wants_rematch) {
    const isAwaited = (other) => !other.free && other.presence !== "gone" && !other.wants_rematch;
    return make("p", { role: "status" }, say("Waiting for {names}.", { names: names(isAwaited) }));
  }
  const keen = names((player) => player.wants_rematch);
  const onclick = () => request("rematch");
  return [
    keen && make("p", { role: "status" }, say("Ready for a rematch: {names}", { names: keen })),
    button({ id: "rematch", class: "primary", "data-once": true, onclick }, say("Rematch")),
  ];
}

export function result() {
  const isSeated = state.table.seat !== null;
  const record = `rooms/${encodeURIComponent(state.room)}/record`;
  return make(
    "section",
    { id: "result", tabindex: -1, "data-first-focus": true },
    verdict(),
    isSeated && rematch(),
    make(
      "div",
      { class: "buttons" },
      isSeated && button({ id: "review", onclick: () => openPanel("review") }, say("Review")),
      make("a", { id: "record", class: "button", href: record, download: true }, say("Download")),
    ),
  );
}
