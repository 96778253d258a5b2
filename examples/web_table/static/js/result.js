// The end of a match: who won and why, and what to do next.

import { button, make } from "./dom.js";
import { aimWords } from "./names.js";
import { openPanel } from "./panel.js";
import { mySide, nameOf, sideName, withSymbol } from "./pieces.js";
import { request } from "./session.js";
import { state } from "./state.js";
import { joined, say } from "./words.js";

const score = ({ totals }) => `${totals.join(" – ")} · ${aimWords(state.table.aim)}`;

export function howItEnded(result) {
  if (result.resigner) return say("Resigned: {name}", { name: result.resigner });
  if (result.claimer) return say("{name} called out.", { name: result.claimer });
  return result.is_outright ? say("It was won outright, whatever the totals.") : score(result);
}

function callOut() {
  const { counted, view, aim, plays, conceded } = state.table;
  const points = [[say("Match"), view.totals[view.claimed]], ...counted];
  const facts = {
    points: points.map((each) => each.join(" ")).join(" + "),
    total: points.reduce((sum, [, n]) => sum + n, 0),
    target: aim.target,
  };
  const sum =
    conceded === null
      ? say("Counted: {points}. That makes {total}, and {target} was needed.", facts)
      : say("Counted: {points}. That makes only {total}, short of {target}.", facts);
  return `${plays.at(-1).note} ${sum}`;
}

function reason() {
  const { sheet, result } = state.table;
  const outright = sheet.find((line) => line.outright_winner !== null);
  if (result.claimer) return callOut();
  if (outright) return say("{title} wins the match outright, whatever the totals.", outright);
  return howItEnded(result);
}

/** The names are those of the end of the match, whoever has come or gone since. */
function announcement({ winner, names }, why) {
  const { seat } = state.table;
  const isMine = seat !== null && winner === mySide() && names[seat] === nameOf(seat);
  let heading = isMine ? say("You win!") : say("The match goes to");
  if (winner === null) heading = say("Nobody wins.");
  return make(
    "div",
    { class: "verdict" },
    make("h2", {}, heading),
    winner !== null && make("b", {}, withSymbol(winner, sideName(winner, names))),
    make("p", {}, why),
  );
}

export const verdict = () => announcement(state.table.result, reason());

/** The matches that ended, and gave way to a rematch, while this player was away. */
export function missedPanel() {
  const { missed_results } = state.table;
  if (missed_results.length === 0) return null;
  const close = () => request("caught up");
  return {
    title: say("While you were away"),
    body: missed_results.map((result) => announcement(result, howItEnded(result))),
    actions: button({ id: "next", class: "primary", onclick: close }, say("Back to the table")),
    close,
  };
}

const download = (number, id) => {
  const href = `rooms/${encodeURIComponent(state.room)}/record?match=${number}`;
  return make("a", { id, class: "button", href, download: true }, say("Download"));
};

export function matchesPanel() {
  const results = state.matches?.length === state.table.matches && state.matches;
  const told = (result) => [announcement(result, howItEnded(result)), download(result.number)];
  return {
    title: say("Finished matches"),
    body: results ? results.map(told).reverse() : make("progress", {}),
    needs: !results && { type: "matches" },
  };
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
  return make(
    "section",
    { id: "result", dir: document.dir, tabindex: -1, "data-first-focus": true },
    verdict(),
    isSeated && rematch(),
    make(
      "div",
      { class: "buttons" },
      isSeated && button({ id: "review", onclick: () => openPanel("review") }, say("Review")),
      download(state.table.match_number, "record"),
    ),
  );
}
