// The menu, and the small panels.

import { button, form, make } from "./dom.js";
import { languageField, linkField, nameField, typedName } from "./forms.js";
import { freeButton } from "./knocks.js";
import { gameWords } from "./names.js";
import { openPanel } from "./panel.js";
import { cardsIn, face, sideName, withSymbol } from "./pieces.js";
import { playList } from "./plays.js";
import { privateLink, request, tableLink } from "./session.js";
import { state } from "./state.js";
import { say } from "./words.js";

const opener = (name, words, about) =>
  button({ id: `open-${name}`, onclick: () => openPanel(name, about) }, words);

function seatFields() {
  const { away_seconds: seconds } = state.table;
  return [
    make(
      "details",
      { id: "secret" },
      make("summary", {}, say("Move to another device")),
      linkField("private-link", say("Secret: whoever opens this link plays as you."), privateLink()),
    ),
    form(
      { class: "with-button" },
      () => request("rename", { name: typedName("new-name") }),
      nameField({ id: "new-name" }),
      make("button", {}, say("Rename")),
    ),
    make(
      "small",
      {},
      say(
        "If you are away for {seconds} s while others wait, a bot plays for you until you return.",
        { seconds },
      ),
    ),
  ];
}

export function menuPanel() {
  const { seat, started, sheets, matches, result, preset, players } = state.table;
  const isSeated = seat !== null;
  return {
    title: gameWords(preset).title,
    body: [
      make(
        "div",
        { class: "buttons" },
        opener("rules", say("Rules")),
        sheets > 0 && opener("sheet", say("Score sheets"), { round: sheets - 1 }),
        matches > 0 && opener("matches", say("Finished matches")),
        make("a", { class: "button", href: "." }, say("New table")),
      ),
      linkField("table-link", say("Send this link to friends"), tableLink(state.room)),
      players.map((_, other) => freeButton(other)),
      isSeated && seatFields(),
      started && languageField(),
    ],
    actions: isSeated && [
      started && !result && opener("resign", say("Resign")),
      opener("leave", say("Leave")),
    ],
  };
}

export function rulesPanel() {
  const paragraphs = state.table.rules.split("\n\n").map((words) => make("p", {}, words));
  return { title: say("Rules"), body: paragraphs };
}

export const playsPanel = () => ({
  title: say("Plays of this round"),
  body: playList(state.table.plays),
});

export function pilePanel({ side }) {
  const { view, sweeps, card_names } = state.table;
  const pile = cardsIn(view.piles[side]);
  const cards = (codes) =>
    make(
      "div",
      { class: "cards" },
      codes.map((card) => face(card, { card_names })),
    );
  return {
    title: withSymbol(side, sideName(side)),
    body: [
      make("h3", {}, say("Cards taken: {count}", { count: pile.length })),
      cards(pile),
      make("h3", {}, say("Scopas: {count}", { count: view.scopas[side] })),
      cards(sweeps[side]),
    ],
  };
}
