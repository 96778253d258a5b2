// The conversation with one table: what the page asks, and what each answer does to the state.

import { browserSecret, recall, remember } from "./memory.js";
import { Socket } from "./socket.js";
import { state, update } from "./state.js";
import { language, say } from "./words.js";

let socket = null;
let linkToken = null; // From a private link. It is used only if this browser has no seat here.
let awaited = null;

export function joinRoom(room) {
  linkToken = new URLSearchParams(location.hash.slice(1)).get("seat");
  history.replaceState(null, "", tableLink(room)); // The address bar is safe to share.
  update({ room, refusal: "" });
  const url = new URL(`rooms/${encodeURIComponent(room)}`, location.href.replace(/^http/, "ws"));
  socket = new Socket(url, {
    opened: hello,
    heard: (message) => ANSWERS[message.type]?.(message),
    lost: () => update({ link: "lost", selection: null, isAsking: false }),
    closed: (farewell) => update({ link: "closed", farewell, selection: null, panel: null }),
  });
}

export const seatKey = (room) => `seat:${room}`;
export const tableLink = (room) => new URL(`?room=${encodeURIComponent(room)}`, location).href;
export const privateLink = () => `${tableLink(state.room)}#seat=${recall(seatKey(state.room))}`;
export const reconnect = () => socket.connect();

export function request(type, fields = {}) {
  const isSent = socket.send({ type, move_count: state.table?.view.move_count, ...fields });
  update({ refusal: isSent ? "" : say("That was not sent. Try again once you are connected.") });
}

const knockKey = () => `knock:${state.room}`;

/** A request for a seat lasts as long as its connection, so the browser makes it again. */
export function askForSeat(seat, name) {
  remember(knockKey(), JSON.stringify({ seat, name }));
  request("sit", { seat, name });
}

export function withdraw() {
  remember(knockKey(), "");
  request("withdraw");
}

/** Ask for what the open panel lacks: once, and again only after a reconnection or a reopening. */
export function fetchOnce(message) {
  const wanted = message && state.link === "open" ? JSON.stringify(message) : null;
  if (wanted && wanted !== awaited) socket.send(message);
  awaited = wanted;
}

export function tellLanguage() {
  update({ sheets: {}, hints: null, review: null });
  socket?.send({ type: "language", language });
}

function hello() {
  const token = recall(seatKey(state.room)) ?? "";
  socket.send({ type: "hello", token, link: linkToken ?? "", browser: browserSecret(), language });
}

const ANSWERS = {
  table(table) {
    if (table.known_by === null) return; // It was sent before the hello arrived.
    const before = state.table;
    const changes = { table, link: "open", heardAt: performance.now() };
    if (state.link !== "open") changes.refusal = useUpLink(table.known_by);
    if (state.link !== "open" && table.seat === null && recall(knockKey())) {
      socket.send({ type: "sit", ...JSON.parse(recall(knockKey())) });
    }
    if (table.match_number !== before?.match_number) {
      // A spectator is not shown the sheets of rounds that ended before they came.
      const sheetsRead = table.seat === null ? table.sheets - Number(table.round_over) : 0;
      Object.assign(changes, { sheets: {}, sheetsRead, review: null, panel: null });
    }
    if (table.seat === null && before && before.seat !== null) changes.sheetsRead = table.sheets;
    if (!table.can_play || table.view.move_count !== before?.view.move_count) {
      Object.assign(changes, { selection: null, aim: null, hints: null });
    }
    if (table.seat !== null && !before) remember("last-room", state.room);
    update(changes);
  },
  seated({ token }) {
    remember(knockKey(), "");
    remember(seatKey(state.room), token);
    remember("last-room", state.room);
    update({ sheetsRead: state.table?.sheets ?? 0, panel: null });
  },
  selection: (selection) => update({ selection, aim: null }),
  takers(aim) {
    const isOnlyOne = aim.takers && !aim.takers.includes(" ");
    if (isOnlyOne) request("pick", { card: aim.takers, picked: aim.card, confirm: true });
    else update({ aim });
  },
  sheet: (sheet) => update({ sheets: { ...state.sheets, [sheet.round]: sheet } }),
  matches: ({ results }) => update({ matches: results }),
  hints: (hints) => update({ hints }),
  review: (review) => update({ review }),
  refused({ error }) {
    remember(knockKey(), "");
    update({ refusal: say(error), isAsking: false });
  },
};

/** Keep the seat that a private link gave, or else say why it gave none. */
function useUpLink(knownBy) {
  const token = linkToken;
  linkToken = null;
  if (knownBy === "link") remember(seatKey(state.room), token);
  if (!token || token === recall(seatKey(state.room))) return "";
  if (knownBy === "token") return say("This browser already has a seat at this table.");
  return say("That private link no longer holds a seat.");
}
