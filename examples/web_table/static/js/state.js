// Everything on screen is drawn from this one object.

export const state = {
  options: null, // What the server offers for a new table.
  wish: null, // What is chosen on the start screen.
  room: null,
  link: "connecting", // Or "open", "lost", or "closed" when it is no use trying again.
  farewell: "", // Why the link is closed.
  refusal: "", // Why the last request failed.
  table: null, // The server's latest word on the game.
  heardAt: 0,
  selection: null, // The card about to be played, and the cards picked for it.
  aim: null, // A card of the table that was tapped first, and the cards in hand that can take it.
  moving: false, // Whether cards are in the air.
  panel: null, // What is open over the table: { name, ...what it is about }.
  isAsking: false, // Whether the panel waits for the server to do what was confirmed.
  sheets: {}, // By round.
  sheetsRead: 0,
  matches: null, // The results of this table's finished matches.
  hints: null,
  review: null,
  copied: null, // The id of the link that has just been copied.
};

let redraw = () => {};

export function onUpdate(listener) {
  redraw = listener;
}

export function update(changes = {}) {
  Object.assign(state, changes);
  redraw();
}
