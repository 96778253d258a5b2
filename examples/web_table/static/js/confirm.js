// The steps that cannot be undone. A panel stays open until the server has done what it asks.

import { button, make } from "./dom.js";
import { choiceWords } from "./names.js";
import { closePanel, openPanel } from "./panel.js";
import { isAbsent, mySide, nameOf, sides } from "./pieces.js";
import { request } from "./session.js";
import { state, update } from "./state.js";
import { say } from "./words.js";

function confirmation(title, warning, send, more = null) {
  const onclick = () => {
    send();
    update({ isAsking: !state.refusal });
  };
  return {
    title,
    body: [make("p", {}, warning), more, state.isAsking && make("progress", {})],
    actions: [
      button({ id: "stay", onclick: closePanel }, say("Cancel")),
      button({ id: "confirm", class: "danger", "data-once": true, onclick }, title),
    ],
  };
}

export function resignPanel() {
  const { result, players } = state.table;
  if (result) return null;
  const people = players.filter((player) => !player.free);
  const hasPartner = people.filter(({ side }) => side === mySide()).length > 1;
  const hasOtherRivals = sides().length > 2;
  const warning = hasOtherRivals
    ? say("The match ends now for everyone. Whoever of the others is ahead wins it.")
    : say("The match ends now, and your side loses it.");
  const instead = button({ id: "leave-instead", onclick: () => openPanel("leave") }, say("Leave"));
  const wayOut = [make("p", {}, say("To let the others play on, leave instead.")), instead];
  const more = (hasPartner || hasOtherRivals) && wayOut;
  return confirmation(say("Resign"), warning, () => request("resign"), more);
}

export function leavePanel() {
  const warning = say("You give up your seat, and a bot takes it over.");
  return state.table.seat !== null && confirmation(say("Leave"), warning, () => request("leave"));
}

export function freePanel({ seat }) {
  if (!isAbsent(state.table.players[seat])) return null;
  const warning = say("{name} loses the seat, and a bot takes it over.", { name: nameOf(seat) });
  return confirmation(say("Free the seat"), warning, () => request("free", { seat }));
}

export function hurryPanel() {
  const { can_hurry, view } = state.table;
  const warning = say("A bot makes this one move for {name}.", { name: nameOf(view.turn) });
  return can_hurry && confirmation(say("Let a bot move"), warning, () => request("hurry"));
}

export function claimPanel() {
  if (!state.table.choices.includes("claim")) return null;
  const warning = say(
    "The match ends now. You win if the points that you are sure of reach {target}. If not, you lose.",
    state.table.aim,
  );
  return confirmation(choiceWords("claim"), warning, () => request("choose", { choice: "claim" }));
}
