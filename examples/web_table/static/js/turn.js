// The player's hand, and the line above it that says what to do next.
// The page knows no rules: it reports each tap, and the server says what may follow.

import { button, make } from "./dom.js";
import { knockButton, knockingWords } from "./knocks.js";
import { choiceWords } from "./names.js";
import { openPanel } from "./panel.js";
import { cardsIn, face, fan, nameOf } from "./pieces.js";
import { request } from "./session.js";
import { dismissSheets, hasUnreadSheet } from "./sheet.js";
import { state, update } from "./state.js";
import { say } from "./words.js";

export const pick = (card, picked, wild = 0) =>
  request("pick", { card, picked, wild, confirm: true });

/** Calling out ends the match, so it is asked twice. */
export const choose = (choice) =>
  choice === "claim" ? openPanel("claim") : request("choose", { choice });

const isMyTurn = () => state.table.can_play && state.link === "open";
const isAtTheCut = () => state.table.choices.includes("keep");
export const canPlay = () => isMyTurn() && !isAtTheCut();
const isTaker = (card) => cardsIn(state.aim?.takers).includes(card);

function pickFromHand(card) {
  if (card === state.selection?.card) update({ selection: null });
  else if (canPlay()) pick(card, isTaker(card) ? state.aim.card : "");
}

/** A picked card clears the picks, and a card of another capture starts that one. */
export function pickFromTable(card) {
  if (card === state.aim?.card) return update({ aim: null });
  if (!state.selection) return request("takers", { card });
  const { card: played, picked, addable } = state.selection;
  if (cardsIn(picked).includes(card)) pick(played, "");
  else if (cardsIn(addable).includes(card)) pick(played, [...cardsIn(picked), card].join(" "));
  else pick(played, card);
}

export function hand() {
  const cards = cardsIn(state.table.view.hand).map((card) =>
    button(
      {
        id: `card-${card}`,
        class: isTaker(card) && "addable",
        "data-once": true,
        "aria-disabled": !canPlay(), // Not `disabled`, which would lose the keyboard's place.
        "aria-pressed": card === state.selection?.card,
        onclick: () => pickFromHand(card),
      },
      face(card),
    ),
  );
  return make("div", { id: "hand", role: "group", "aria-label": say("Your hand") }, fan(cards));
}

function waitingWords() {
  const { view, players } = state.table;
  const { presence, seconds_left } = players[view.turn];
  const name = nameOf(view.turn);
  if (presence !== "away") return say("{name} is to play.", { name });
  const passed = (performance.now() - state.heardAt) / 1000;
  const seconds = Math.max(0, Math.ceil(seconds_left - passed));
  return say("{name} is away. A bot stands in after {seconds} s.", { name, seconds });
}

function selectionWords({ moves, picked, addable }) {
  if (moves.length === 0) return say("Choose the cards to take.");
  if (moves[0].wild) {
    return picked ? say("Take them, with the matta as:") : say("Lay it down, with the matta as:");
  }
  if (addable) return say("Play it, or choose more cards.");
  return picked ? say("It takes the marked cards.") : say("It takes nothing.");
}

function statusWords() {
  const { result, round_over, can_play, knocking } = state.table;
  if (state.link !== "open") return say("Not connected.");
  if (knocking) return knockingWords();
  if (result) return say("The match is over.");
  if (round_over) return say("The round is over.");
  if (!can_play) return waitingWords();
  if (isAtTheCut()) return say("Your turn");
  if (state.aim?.takers) return say("Choose the card to take it with.");
  if (state.aim) return say("None of your cards takes that one.");
  return state.selection ? selectionWords(state.selection) : say("Your turn. Choose a card.");
}

function playButton({ move, taken, wild }) {
  const words = taken ? say("Take") : say("Lay it down");
  const label = wild && `${words}, ${say("the matta, as {value}", { value: wild })}`;
  const onclick = () => request("play", { move });
  const attributes = { class: "primary", "data-once": true, "aria-label": label, onclick };
  return button({ id: `play-${wild ?? "card"}`, ...attributes }, wild ?? words);
}

function actions() {
  const { seat, result, round_over, sheets, choices, can_hint, can_hurry } = state.table;
  const action = (id, words, onclick) => button({ id, "data-once": true, onclick }, words);
  if (state.link !== "open") return [];
  if (state.selection) return state.selection.moves.map(playButton);
  if (seat === null) return knockButton();
  const awaitsDeal = round_over && !result && !hasUnreadSheet();
  return [
    choices.map((choice) => action(`choose-${choice}`, choiceWords(choice), () => choose(choice))),
    can_hint && action("hint", say("Hint"), () => openPanel("hints")),
    can_hurry && action("hurry", say("Let a bot move"), () => openPanel("hurry")),
    awaitsDeal &&
      action("deal", say("Next round"), () => dismissSheets(sheets - 1, { deal: true })),
  ];
}

export const prompt = () =>
  make(
    "div",
    { id: "prompt", class: isMyTurn() && "mine" },
    make("p", { id: "status", role: "status" }, statusWords()),
    make("div", { id: "choices" }, actions()),
  );
