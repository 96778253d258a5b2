// Before the start: take a seat, change it, and invite the others.

import { button, form, make } from "./dom.js";
import { languageField, linkField, nameField, trouble, typedName } from "./forms.js";
import { freeButton, knockButton, knockNotes, knockingWords } from "./knocks.js";
import { aimWords, gameWords } from "./names.js";
import { openPanel } from "./panel.js";
import { isAbsent, nameOf, seatNotes, seatsByEdge, withSymbol } from "./pieces.js";
import { watchingWords } from "./plays.js";
import { request, tableLink } from "./session.js";
import { state } from "./state.js";
import { joined, say } from "./words.js";

const sit = (seat) => request("sit", { seat, name: typedName() });

function seatAction(seat) {
  const { players, seat: mine, is_host } = state.table;
  const action = (words, onclick) =>
    button({ id: `sit-${seat}`, "data-once": true, onclick }, words);
  const move = () => request("move", { seat });
  if (players[seat].free) return action(say("Sit here"), mine === null ? () => sit(seat) : move);
  return is_host && seat !== mine && action(say("Swap"), move);
}

function place(seat) {
  const { players } = state.table;
  const { side, is_host, presence } = players[seat];
  const partners = players.filter((other, at) => other.side === side && at !== seat);
  const names = joined(partners.map((partner) => partner.short_name));
  const isMyPartner = partners.includes(players[state.table.seat]);
  const notes = [
    ...seatNotes(seat),
    is_host && say("host"),
    presence && presence !== "here" && say("away"),
  ];
  return make(
    "div",
    { id: `seat-${seat}`, class: "place", "data-side": side },
    make("b", {}, withSymbol(side, nameOf(seat))),
    make("small", {}, notes.filter(Boolean).join(" · ")),
    partners.length > 0 && !isMyPartner && make("small", {}, say("with {names}", { names })),
    seatAction(seat),
  );
}

function nameForm() {
  const { players, seat } = state.table;
  const hostsSide = players.find((player) => player.is_host)?.side;
  const beside = players.findIndex((player) => player.free && player.side === hostsSide);
  const free = beside >= 0 ? beside : players.findIndex((player) => player.free);
  if (seat === null && free < 0) return make("p", {}, say("Every seat is taken. You can watch."));
  const action = seat === null ? say("Take a seat") : say("Rename");
  return form(
    { id: "naming", class: "with-button" },
    () => (seat === null ? sit(free) : request("rename", { name: typedName() })),
    nameField({ "data-first-focus": seat === null }),
    make("button", { id: "name-done", "data-once": true }, action),
  );
}

function startButton() {
  const { players, is_host } = state.table;
  const host = players.find((player) => player.is_host);
  if (state.table.knocking) return make("p", { id: "status", role: "status" }, knockingWords());
  if (!is_host) {
    const words = host && say("Waiting for {name} to start.", { name: host.short_name });
    return make("p", { id: "status", role: "status" }, words);
  }
  const hasBots = players.some((player) => player.free);
  return button(
    { id: "start", class: "primary", "data-once": true, onclick: () => request("start") },
    hasBots ? say("Start, with bots in the free seats") : say("Start"),
  );
}

export function lobbyScreen() {
  const { preset, aim, seat, players } = state.table;
  const { title } = gameWords(preset);
  const edges = Object.entries(seatsByEdge(0)).map(([edge, seats]) =>
    make("div", { class: `edge ${edge}` }, seats.map(place)),
  );
  const invitation = say("Send this link to friends");
  return make(
    "div",
    { id: "lobby", class: "page" },
    make("header", {}, make("h1", {}, title), languageField()),
    make("div", { id: "seats", class: "baize", dir: "ltr" }, edges, make("em", {}, aimWords(aim))),
    make("div", { class: "knocks" }, knockNotes()),
    nameForm(),
    seat === null && make("small", {}, watchingWords()),
    seat === null && players.some(isAbsent) && knockButton(),
    players.map((_, other) => freeButton(other)),
    linkField("link", invitation, tableLink(state.room), { "data-first-focus": seat !== null }),
    startButton(),
    button({ id: "menu", class: "plain", onclick: () => openPanel("menu") }, say("Rules and more")),
    trouble(),
  );
}
