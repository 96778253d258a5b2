// What has happened: the plays since the viewer's last turn, the whole round, and notes on them.

import { button, make } from "./dom.js";
import { knockNotes } from "./knocks.js";
import { openPanel } from "./panel.js";
import { cardsIn, movePicture, withSymbol } from "./pieces.js";
import { howItEnded } from "./result.js";
import { state } from "./state.js";
import { canPlay } from "./turn.js";
import { joined, say } from "./words.js";

/** A spectator has no turn, and gets the last time round the table. */
function sinceMyTurn() {
  const { plays, seat, players } = state.table;
  if (seat === null) return plays.slice(-players.length);
  const mine = plays.findLastIndex((play) => play.seat === seat && play.card);
  return mine === plays.length - 1 ? plays.slice(mine) : plays.slice(mine + 1);
}

const newsWords = ({ deed, name }) =>
  ({
    joined: say("{name} has taken a seat.", { name }),
    left: say("{name} has left the table.", { name }),
    resigned: say("Resigned: {name}", { name }),
    "bot played": say("A bot moved for {name}.", { name }),
  })[deed];

function recentPlay(play) {
  const { side } = state.table.players[play.seat];
  return make(
    "span",
    { class: "play", "data-side": side },
    make("small", {}, withSymbol(side, play.name)),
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
      make("p", {}, [play.text, ...play.news.map(newsWords)].join("\n")),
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

/** Whether a round that ended at these totals was followed by another, though the target was met. */
export const playsOn = (totals, isLatest) =>
  Math.max(...totals) >= state.table.aim.target &&
  !(isLatest && state.table.round_over && state.table.result);
export const playingOnWords = () =>
  say("{target} is reached, but nobody leads by enough, so play goes on.", state.table.aim);

export const declaredWords = (declared) => say("{name} declared {points}: {why}.", declared);

const warning = () =>
  state.table.is_keeping_others_waiting &&
  say("The others are waiting. They may ask a bot to move for you.");

/** What must not wait behind an open panel. */
export function urgentNotes() {
  const { result, conceded, view } = state.table;
  const wasCutShort = result && (conceded !== null || view.claimed !== undefined);
  const ended =
    wasCutShort &&
    !state.panel.isAfterTheEnd &&
    `${say("The match is over.")} ${howItEnded(result)}`;
  const told = [warning(), ended].filter(Boolean);
  return [told.map((words) => make("p", { class: "knock", role: "alert" }, words)), knockNotes()];
}

export const watchingWords = () =>
  state.table.seat === null &&
  say(
    "You are watching. To move your own seat here, open its secret link from the menu in your other browser, or close that one.",
  );

/** What the cards alone do not show: declarations, comings and goings, and how to begin. */
export function notes() {
  const { declaring, may_declare, news, plays, seat, round, view, choices } = state.table;
  const isFresh = !state.table.result && !plays.some((play) => play.seat === seat && play.card);
  const told = [
    warning(),
    declaring && declarationWords(declaring).filter(Boolean).join(" "),
    choices.includes("keep") && say("You cut this card."),
    may_declare && say("You may declare this hand for {points} points: {why}.", may_declare),
    ...news.filter(({ deed }) => deed !== "resigned").map(newsWords),
    ...sinceMyTurn().flatMap(({ note, declared }) => [note, declared && declaredWords(declared)]),
    isFresh && playsOn(view.totals, false) && playingOnWords(),
    watchingWords(),
  ].filter(Boolean);
  if (isFresh && round === 0 && canPlay()) {
    const rule = told.length === 0 ? state.table.capture_rule : ""; // A phone has no room for both.
    told.push(`${say("Tap a card in your hand, then what it takes.")} ${rule}`);
  }
  return make(
    "div",
    { id: "notes", "aria-live": "polite", tabindex: told.length > 0 && 0 },
    knockNotes(),
    [...new Set(told)].map((words) => make("p", {}, words)),
  );
}
