// The page knows no rules. It draws what the server sends, and reports what is tapped.
const $ = (id) => document.getElementById(id);
const cardsIn = (text) => (text ? text.split(" ") : []);
const room = new URLSearchParams(location.search).get("room");
let socket, table, selection;

// Strings become text nodes, so a player's name can never become markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function setUp() {
  const { presets, decks, levels } = await (await fetch("options")).json();
  const fill = (id, values, chosen) =>
    $(id).replaceChildren(...values.map((value) => new Option(value, value, false, value === chosen)));
  fill("preset", Object.keys(presets));
  fill("level", levels, "medium");
  $("preset").onchange = () => {
    const preset = presets[$("preset").value];
    fill("players", preset.seatings, preset.players);
    fill("deck", decks, preset.deck);
  };
  $("preset").onchange();
  $("setup").hidden = $("name-field").hidden = false;
  $("setup").onsubmit = async (event) => {
    event.preventDefault();
    const wish = Object.fromEntries(["preset", "deck", "level", "name"].map((id) => [id, $(id).value]));
    const body = JSON.stringify({ ...wish, players: Number($("players").value) });
    const answer = await (await fetch("rooms", { method: "POST", body })).json();
    if (answer.error) return void ($("error").textContent = answer.error);
    localStorage.setItem(answer.room, answer.token);
    location.search = `?room=${answer.room}`;
  };
}

function connect() {
  socket = new WebSocket(new URL(`rooms/${encodeURIComponent(room)}`, location.href.replace(/^http/, "ws")));
  socket.onopen = () => send({ type: "hello", token: localStorage.getItem(room) ?? "" });
  socket.onclose = ({ code, reason }) => {
    $("error").textContent = code === 4404 ? reason : "Connection lost. Trying again…";
    if (code !== 4404) setTimeout(connect, 1500);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    $("error").textContent = message.error ?? "";
    if (message.type === "seated") localStorage.setItem(room, message.token);
    if (message.type === "selection") selection = message;
    if (message.type === "table") {
      if (message.view.move_count !== table?.view.move_count) selection = null;
      table = message;
    }
    if (table) draw();
  };
}

const send = (message) => socket.send(JSON.stringify({ ...message, move_count: table?.view.move_count }));
const pick = (card, picked) => send({ type: "pick", card, picked: picked.join(" ") });
const picture = (card) => make("img", { src: `cards/${table.view.rules.style}/${card}.svg`, alt: table.card_names[card] });
const sideName = (side) => table.players.filter((player) => player.side === side).map((player) => player.name).join(" & ");

function cancel() {
  selection = null;
  if (table) draw();
}

function cardButton(card, enabled, pressed, onclick) {
  return make("button", { id: `card-${card}`, className: "card", disabled: !enabled, ariaPressed: pressed, onclick }, picture(card));
}

function drawPlayers({ view, players, seat }) {
  $("sides").replaceChildren(...view.totals.map((total, side) => {
    const declared = view.declarations.filter((shown) => players[shown.seat].side === side);
    const notes = [`${cardsIn(view.piles[side]).length} cards`, `scopas:\u00a0${view.scopas[side]}`, ...declared.map((shown) => `declared ${shown.points}`)];
    return make("li", {}, make("b", {}, total), sideName(side), make("small", {}, notes.join(", ")));
  }));
  $("seats").replaceChildren(...players.map((player, number) => {
    const notes = [`${view.hand_sizes[number]} in hand`, number === view.dealer && "dealer", number === seat && "you"];
    const className = table.started && !table.round_over && number === view.turn ? "turn" : "";
    const item = make("li", { className }, player.name, make("small", {}, notes.filter(Boolean).join(", ")), ...cardsIn(view.face_up[number]).map(picture));
    const onclick = () => send({ type: "sit", seat: number, name: $("name").value });
    if (seat === null && player.free) item.append(make("button", { id: `sit-${number}`, onclick }, "Sit here"));
    return item;
  }));
}

function drawCards({ view, can_play }) {
  const picked = cardsIn(selection?.picked), addable = cardsIn(selection?.addable);
  $("hand").replaceChildren(...cardsIn(view.hand).map((card) =>
    cardButton(card, can_play, card === selection?.card, () => (card === selection?.card ? cancel() : pick(card, [])))));
  $("table").replaceChildren(...cardsIn(view.table).map((card) => {
    const chosen = picked.includes(card);
    const next = chosen ? picked.filter((other) => other !== card) : [...picked, card];
    return cardButton(card, chosen || addable.includes(card), chosen, () => pick(selection.card, next));
  }));
  $("choices").replaceChildren(...(selection?.moves ?? []).map(({ move, wild }) => {
    const words = (picked.length ? "Take these" : "Lay it down") + (wild ? `, matta as ${wild}` : "");
    return make("button", { onclick: () => send({ type: "play", move }) }, words);
  }));
}

function drawLastPlay({ events, players }) {
  const who = (seat) => players[seat].name;
  const tellers = {
    Dealt: () => [" New cards are dealt. "],
    Declared: ({ declaration: { seat, points, wild } }) => [`${who(seat)} declares for ${points}${wild ? `, matta as ${wild}` : ""}. `],
    Played: ({ seat, card }) => [`${who(seat)} plays `, picture(card)],
    Captured: ({ seat, card, cards }) => [card ? " and takes " : `${who(seat)} takes `, ...cardsIn(cards).map(picture)],
    Swept: () => [make("b", {}, " Scopa! ")],
    LeftoversAwarded: ({ side, cards }) => [` Left over for ${sideName(side)}: `, ...cardsIn(cards).map(picture)],
  };
  $("last-play").replaceChildren(...events.flatMap((event) => tellers[event.event]?.(event) ?? []));
}

function drawSheet({ sheet, view }) {
  const heads = view.totals.map((_, side) => make("th", {}, sideName(side)));
  const total = { title: "Round", points: view.totals.map((_, side) => sheet.reduce((sum, line) => sum + line.points[side], 0)), details: [] };
  const rows = [...sheet, total].map(({ title, points, details, tied }) =>
    make("tr", {}, make("th", {}, title, make("small", {}, tied ? "tied" : "")),
      ...points.map((n, side) => make("td", {}, make("b", {}, n), make("small", {}, details[side] ?? "")))));
  $("sheet").replaceChildren(make("thead", {}, make("tr", {}, make("td", {}), ...heads)), make("tbody", {}, ...rows));
}

function statusText({ started, round_over, can_play, players, view }) {
  if (!started) return "Waiting to start.";
  if (view.winner !== null) return `${sideName(view.winner)} won the match.`;
  if (round_over) return "The round is over.";
  if (!can_play) return `${players[view.turn].name} is to play.`;
  return selection ? "Tap the cards to take." : "Your turn: tap a card.";
}

function draw() {
  const focused = $(document.activeElement.id)?.id;
  const { started, seat, round_over, view, players } = table;
  for (const part of [drawPlayers, drawCards, drawLastPlay, drawSheet]) part(table);
  $("status").textContent = statusText(table);
  $("rules").textContent = table.rules;
  $("link").value = location.href;
  const shown = {
    game: true, lobby: !started, start: seat !== null, "last-play": started, table: started && !round_over,
    result: round_over, next: seat !== null && view.winner === null, "name-field": seat === null && players.some((player) => player.free),
  };
  for (const [id, visible] of Object.entries(shown)) $(id).hidden = !visible;

  // Redrawing drops the keyboard's place: put it back, or on the next thing to do.
  if (document.activeElement.matches("input, summary, a")) return;
  const wanted = ['#table :enabled[aria-pressed="false"]', "#choices button", focused && `#${focused}.card:enabled`, "#hand :enabled", "#next", "#start"];
  wanted.map((query) => query && document.querySelector(query)).find((element) => element?.offsetParent)?.focus({ preventScroll: true });
}

$("start").onclick = () => send({ type: "start" });
$("next").onclick = () => send({ type: "next" });
document.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
if (room) connect();
else setUp();
