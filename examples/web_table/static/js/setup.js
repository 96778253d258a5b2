// The start screen: choose a game, and open a table for it.

import { button, form, make, select } from "./dom.js";
import { languageField, nameField, trouble, typedName } from "./forms.js";
import { recall, remember } from "./memory.js";
import { MAIN_GAMES, aimWords, deckWords, gameWords, houseWords } from "./names.js";
import { howToPlay, levelWords } from "./names.js";
import { joinRoom, seatKey, tableLink } from "./session.js";
import { state, update } from "./state.js";
import { say } from "./words.js";

const TIMEOUT_MS = 8000;
let isOpening = false;

async function ask(path, init) {
  try {
    const response = await fetch(path, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const answer = await response.json();
    if (response.ok) return answer;
    update({ refusal: say(answer.error) });
  } catch {
    update({ refusal: say("The server did not answer. Try again.") });
  }
  return null;
}

export async function loadOptions() {
  const options = await ask("options");
  if (options) update({ options, wish: rememberedWish(options), refusal: "" });
}

function rememberedWish({ presets, decks, levels }) {
  const recalled = (key, offered, usual) =>
    offered.find((choice) => String(choice) === recall(key)) ?? usual;
  const preset = recalled("preset", Object.keys(presets), MAIN_GAMES[0]);
  return {
    preset,
    players: recalled(`players:${preset}`, presets[preset].seatings, presets[preset].players),
    deck: recalled(`deck:${preset}`, decks, presets[preset].deck),
    level: recalled("level", levels, "medium"),
    house: presets[preset].house.filter((name) => recall(`${name}:${preset}`) === "true"),
  };
}

const chooser = (key) => (choice) => {
  remember(key, choice);
  update({ wish: rememberedWish(state.options) });
};

/** Open a table, and go to it. */
export async function openTable(wish) {
  if (isOpening) return;
  isOpening = true;
  const body = JSON.stringify(wish);
  const answer = await ask("rooms", { method: "POST", body });
  isOpening = false;
  if (!answer) return;
  remember(seatKey(answer.room), answer.token);
  if (state.room) return location.assign(tableLink(answer.room));
  history.pushState(null, "", tableLink(answer.room));
  joinRoom(answer.room);
}

const begin = (start) => state.wish && openTable({ ...state.wish, name: typedName(), start });

const cardFan = (deck, cards) =>
  make(
    "span",
    { class: "spread" },
    cards.map((card) => make("img", { src: `cards/${deck}/${card}.svg`, alt: "" })),
  );

function gameChoice(preset) {
  const { title, line } = gameWords(preset);
  const { deck, aim } = state.options.presets[preset];
  const checked = preset === state.wish.preset;
  const onchange = () => chooser("preset")(preset);
  return make(
    "label",
    { class: "game" },
    make("input", { type: "radio", name: "preset", value: preset, checked, onchange }),
    MAIN_GAMES.includes(preset) && cardFan(deck, ["KS", "AH", "7D"]),
    make("span", {}, make("b", {}, title), make("small", {}, line), make("em", {}, aimWords(aim))),
  );
}

function houseRule(name) {
  const { preset, house } = state.wish;
  const checked = house.includes(name);
  const onchange = () => chooser(`${name}:${preset}`)(!checked);
  const box = make("input", { id: `${name}-${preset}`, type: "checkbox", checked, onchange });
  return make("label", { class: "tick" }, box, houseWords(name));
}

function choices() {
  const { presets, decks, levels } = state.options;
  const { preset, players, deck, level } = state.wish;
  const others = Object.keys(presets).filter((name) => !MAIN_GAMES.includes(name));
  const worded = (values, words) => values.map((value) => [value, words(value)]);
  const seatings = worded(presets[preset].seatings, String);
  return [
    make("div", { class: "games main" }, MAIN_GAMES.map(gameChoice)),
    make(
      "details",
      { id: "other-games", open: others.includes(preset) },
      make("summary", {}, say("Other games")),
      make("div", { class: "games" }, others.map(gameChoice)),
    ),
    make(
      "div",
      { class: "fields" },
      nameField({ "data-first-focus": matchMedia("(pointer: fine)").matches }),
      select("players", say("Players"), seatings, players, chooser(`players:${preset}`)),
      select("deck", say("Deck"), worded(decks, deckWords), deck, chooser(`deck:${preset}`)),
      select("level", say("Bots"), worded(levels, levelWords), level, chooser("level")),
    ),
    make(
      "details",
      { id: "house-rules", open: state.wish.house.length > 0 },
      make("summary", {}, say("House rules")),
      presets[preset].house.map(houseRule),
    ),
    make(
      "div",
      { id: "begin", class: "buttons" },
      button(
        { id: "alone", class: "primary", onclick: () => begin(true) },
        say("Play against bots"),
      ),
      make("button", { id: "open", "data-once": true }, say("Open a table for friends")),
    ),
  ];
}

export function setupScreen() {
  const lastRoom = recall("last-room");
  return form(
    { id: "setup", class: "page" },
    () => begin(false),
    make("header", {}, make("h1", {}, "Scopa"), languageField()),
    make("p", { class: "quiet" }, howToPlay()),
    lastRoom &&
      make("a", { id: "last", href: tableLink(lastRoom) }, say("Back to your last table")),
    state.options ? choices() : button({ id: "load", onclick: loadOptions }, say("Try now")),
    trouble(),
  );
}
