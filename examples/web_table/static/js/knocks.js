// Asking the host for a seat, and the host's side of it.

import { $, button, make } from "./dom.js";
import { nameField, typedName } from "./forms.js";
import { closePanel, openPanel } from "./panel.js";
import { isAbsent, nameOf, sideName, teamSymbol } from "./pieces.js";
import { askForSeat, request, withdraw } from "./session.js";
import { state } from "./state.js";
import { say } from "./words.js";

const canBeAskedFor = (player) => player.free || isAbsent(player);

/** For a spectator: ask, or take the request back. */
export function knockButton() {
  const { knocking, players } = state.table;
  if (knocking) return button({ id: "withdraw", onclick: withdraw }, say("Cancel"));
  const ask = { id: "ask", "data-once": true, onclick: () => openPanel("knock") };
  return players.some(canBeAskedFor) && button(ask, say("Ask for a seat"));
}

export function knockingWords() {
  const name = state.table.doorkeeper;
  return name
    ? say("Waiting for {name} to admit you.", { name })
    : say("Nobody is here to admit you yet.");
}

export function knockPanel() {
  function offer(player, seat) {
    const onclick = () => {
      askForSeat(seat, player.free ? typedName("asking-name") : $("#asking-name").value);
      closePanel();
    };
    const words = player.free
      ? say("Replace {bot}, of {side}", { bot: nameOf(seat), side: sideName(player.side) })
      : say("Take the seat of {name}, who is away", { name: nameOf(seat) });
    const contents = [teamSymbol(player.side), " ", words];
    return canBeAskedFor(player) && button({ id: `sit-${seat}`, onclick }, contents);
  }
  const { players } = state.table;
  const tip = players.some(isAbsent) && say("To come back to your own seat, leave the name empty.");
  const body = [nameField({ id: "asking-name" }), make("small", {}, tip), players.map(offer)];
  return { title: say("Ask for a seat"), body };
}

function knockNote({ number, seat, name, is_return }) {
  const words = is_return
    ? say("Someone asks to come back as {name}.", { name })
    : say("{name} asks for the seat of {bot}.", { name, bot: nameOf(seat) });
  const answer = (admit) => () => request("answer", { knock: number, admit });
  return make(
    "div",
    { class: "knock", "data-knock": number },
    make("p", {}, words),
    button({ class: "primary", "data-once": true, onclick: answer(true) }, say("Admit")),
    button({ "data-once": true, onclick: answer(false) }, say("Decline")),
  );
}

export const knockNotes = () => state.table.knocks.map(knockNote);

export function freeButton(seat) {
  const { is_host, players } = state.table;
  const onclick = () => openPanel("free", { seat });
  const words = say("Free the seat of {name}", { name: nameOf(seat) });
  return is_host && isAbsent(players[seat]) && button({ id: `free-${seat}`, onclick }, words);
}
