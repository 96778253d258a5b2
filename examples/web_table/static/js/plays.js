// What has happened: the plays since the viewer's last turn, the whole round, and notes on them.

import { button, make } from "./dom.js";
import { howToPlay } from "./names.js";
import { openPanel } from "./panel.js";
import { cardsIn, movePicture, nameOf, withSymbol } from "./pieces.js";
import { request } from "./session.js";
import { state } from "./state.js";
import { joined, say } from "./words.js";

/** A spectator has no turn, and gets the last time round the table. */
function sinceMyTurn() {
  const { plays, seat, players } = state.table;
  if (seat === null) return plays.slice(-players.length);
  const mine = plays.findLastIndex((play) => play.seat === seat && play.card);
  return mine === plays.length - 1 ? plays.slice(mine) : plays.slice(mine + 1);
}

function recentPlay(play) {
  const { side } = state.table.players[play.seat];
  return make(
    "span",
    { class: "play", "data-side": side },
    make("small", {}, withSymbol(side, nameOf(play.seat))),
    movePicture(play),
    play.scopas > 0 && make("em", {}, play.cheer.split("\n")[0]),
  );
}

/** On a small screen, pictures of the latest plays, which open the round in words. */
export function recentPlays() {
  const plays = sinceMyTurn().filter((play) => play.seat !== null);
  return button(
    { id: "recent", "aria-label": say("Plays of this round"), onclick: () => openPanel("plays") },
    plays.length > 0 ? plays.map(recentPlay) : make("small", {}, say("Nobody has played yet.")),
  );
}

export const spokenPlay = () =>
  make("p", { id: "spoken", "aria-live": "polite" }, state.table.plays.at(-1).text);

/** A round's plays in words, the latest first. */
export function playList(plays, about = state.table) {
  const recent = sinceMyTurn();
  const items = plays.map((play) =>
    make(
      "li",
      { class: recent.includes(play) && "new", "data-side": state.table.players[play.seat]?.side },
      movePicture(play, about),
      make("p", {}, play.text),
    ),
  );
  return make("ol", { class: "plays", reversed: true }, items.reverse());
}

function declarationWords({ points, why }) {
  const { wild_values, view } = state.table;
  const values = cardsIn(view.hand).flatMap((card) => wild_values[card] ?? []);
  const value = joined(values, "disjunction");
  return [
    say("As you play, your hand is shown and declared for {points} points: {why}.", {
      points,
      why,
    }),
    value && say("The matta counts as {value}.", { value }),
  ];
}

function knockNote({ number, seat, name }) {
  const answer = (admit) => () => request("answer", { knock: number, admit });
  return make(
    "div",
    { id: `knock-${number}`, class: "knock" },
    make("p", {}, say("{name} asks for the seat of {bot}.", { name, bot: nameOf(seat) })),
    button({ class: "primary", "data-once": true, onclick: answer(true) }, say("Admit")),
    button({ "data-once": true, onclick: answer(false) }, say("Decline")),
  );
}

/** What the cards alone do not show: declarations, the dealer's 15, and someone at the door. */
export function notes() {
  const { declaring, knocks, plays, seat, round, view } = state.table;
  const told = sinceMyTurn().map((play) => play.note);
  if (declaring) told.unshift(declarationWords(declaring).filter(Boolean).join(" "));
  const isNew = round === 0 && view.winner === null && !plays.some((play) => play.seat === seat);
  if (isNew && !told.some(Boolean) && !knocks.length) {
    told.push(howToPlay());
  }
  return make(
    "div",
    { id: "notes", "aria-live": "polite" },
    knocks.map(knockNote),
    told.filter(Boolean).map((words) => make("p", {}, words)),
  );
}
