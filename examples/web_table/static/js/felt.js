// The table itself: the seats round it, the stock, the piles, and the cards in the middle.

import { button, make } from "./dom.js";
import { layOut } from "./layout.js";
import { openPanel } from "./panel.js";
import { back, cardsIn, face, fan, mySide, nameOf, seatNotes } from "./pieces.js";
import { seatsByEdge, sideName, sides, teamSymbol, withSymbol } from "./pieces.js";
import { result } from "./result.js";
import { state } from "./state.js";
import { canPlay, pickFromTable } from "./turn.js";
import { say } from "./words.js";

const MOST_BACKS_IN_A_STACK = 3;

const initial = (word) => word.replace(/^ال/, "").charAt(0); // Not that of the Arabic article.

function absence({ presence }) {
  if (presence === "away") return say("away");
  return presence === "gone" && say("away: a bot plays");
}

function seatAt(seat) {
  const { view, players, round_over, seat: mine } = state.table;
  const player = players[seat];
  const isToPlay = seat === view.turn && !round_over && !state.table.result;
  const shown = cardsIn(view.face_up[seat]).map((card) => face(card));
  const hidden = Array.from({ length: view.hand_sizes[seat] - shown.length }, back);
  const held = say("Cards in hand: {count}", { count: view.hand_sizes[seat] });
  const dealer = {
    class: "dealer",
    role: "img",
    title: say("dealer"),
    "aria-label": say("dealer"),
  };
  return make(
    "div",
    { id: `seat-${seat}`, class: "seat", "data-side": player.side, "aria-current": isToPlay },
    seat !== mine && fan([...shown, ...hidden], { role: "group", "aria-label": held }),
    make(
      "div",
      { class: "plate", "data-presence": player.presence },
      make("b", { title: nameOf(seat) }, withSymbol(player.side, nameOf(seat))),
      make("small", {}, absence(player) || seatNotes(seat)[0]),
      seat === view.dealer && make("span", dealer, initial(say("dealer"))),
    ),
  );
}

/** Cards face down, with their number on top. */
const stack = (count) =>
  make(
    "span",
    { class: "stack" },
    Array.from({ length: Math.min(count, MOST_BACKS_IN_A_STACK) }, back),
    make("b", {}, count),
  );

function stock() {
  const count = state.table.view.stock_size;
  const label = say("Stock: {count}", { count });
  return make("div", { id: "stock", role: "img", "aria-label": label, title: label }, stack(count));
}

function pile(side) {
  const { view, sweeps } = state.table;
  const count = cardsIn(view.piles[side]).length;
  const label = say("Pile of {side}. Cards: {count}. Scopas: {scopas}.", {
    side: sideName(side),
    count,
    scopas: view.scopas[side],
  });
  const corner = (side - mySide() + sides().length) % sides().length;
  const looks = { class: `pile corner-${corner}`, "data-side": side, title: label };
  return button(
    {
      id: `pile-${side}`,
      ...looks,
      "aria-label": label,
      onclick: () => openPanel("pile", { side }),
    },
    stack(count),
    teamSymbol(side),
    fan(sweeps[side].map((card) => face(card, { card_names: state.table.card_names }))),
    view.scopas[side] > 0 && make("b", { class: "scopas" }, `★${view.scopas[side]}`),
  );
}

function middle() {
  const { selection } = state;
  const { columns, rows, places } = layOut(cardsIn(state.table.view.table));
  const cards = places.map(({ card, column, row }) =>
    button(
      {
        id: `card-${card}`,
        class: cardsIn(selection?.addable).includes(card) && "addable",
        style: `grid-area: ${row + 1} / ${column + 1}`,
        disabled: selection ? !cardsIn(selection.takeable).includes(card) : !canPlay(),
        "aria-pressed": cardsIn(selection?.picked ?? state.aim?.card).includes(card),
        onclick: () => pickFromTable(card),
      },
      face(card),
    ),
  );
  const style = `--columns: ${columns}; --rows: ${rows}`;
  const looks = { class: selection && "picking", style };
  return make("div", { id: "table", role: "group", "aria-label": say("The table"), ...looks }, cards);
}

export function felt() {
  const { seat } = state.table;
  const edges = Object.entries(seatsByEdge(seat ?? 0)).map(([edge, seats]) =>
    make("div", { class: `edge ${edge}` }, seats.map(seatAt)),
  );
  const hasResult = state.table.result && !state.moving;
  return make(
    "div",
    { id: "felt", class: "baize", dir: "ltr" },
    edges,
    stock(),
    sides().map(pile),
    make("div", { id: "middle" }, hasResult ? result() : middle()),
  );
}
