// Cards are seen to move. The page is always drawn as it now stands, and then copies of the cards
// fly over it from where they were, so that no tap ever has to wait for an animation.

import { $, $$, make } from "./dom.js";
import { cardsIn, pictureOf } from "./pieces.js";
import { state, update } from "./state.js";

const FLIGHT_MS = 300;
const REST_MS = 350;
const CHEER_MS = 1300;
const MOST_PLAYS_SHOWN = 3;
const LYING_CARDS = ":is(#table, #hand) [data-card]";

let shown = { deal: null, plays: 0 };
let landing = null;

const box = (query) => $(query)?.getBoundingClientRect();

/** A card whose picture had still to arrive would fly unseen. */
function loadPictures() {
  for (const rank of "A234567JQK") {
    for (const suit of "DHSC") new Image().src = pictureOf(rank + suit);
  }
}

function unseenPlays() {
  const { match_number, round, plays, started } = state.table;
  const deal = started && `${match_number}/${round}`;
  const isFirstLook = shown.deal === null;
  const unseen = plays.slice(deal === shown.deal ? shown.plays : 0);
  shown = { deal, plays: plays.length };
  const isWanted = !matchMedia("(prefers-reduced-motion: reduce)").matches && !document.hidden;
  if (isWanted && isFirstLook) loadPictures();
  return started && isWanted && !isFirstLook ? unseen.slice(-MOST_PLAYS_SHOWN) : [];
}

/** Call `draw`, and animate the plays that it shows for the first time. */
export function withMotion(draw) {
  const plays = state.table ? unseenPlays() : [];
  if (plays.length === 0) return draw();
  const before = new Map(
    $$(LYING_CARDS).map((card) => [card.dataset.card, card.getBoundingClientRect()]),
  );
  state.moving = true;
  draw();
  if (!$("#table")) return (state.moving = false);

  const arrivals = new Map(); // By card laid down: where it comes from, and when.
  let time = 0;
  for (const play of plays) time = showPlay(play, time, before, arrivals);
  for (const card of $$(LYING_CARDS)) {
    const [was, arrival] = [before.get(card.dataset.card), arrivals.get(card.dataset.card)];
    if (arrival) glide(card, arrival.from, arrival.time);
    else if (was) glide(card, was, 0);
    else glide(card, box("#stock .stack"), (time += 40));
  }
  clearTimeout(landing);
  landing = setTimeout(() => update({ moving: false }), time + FLIGHT_MS);
}

/** Start one play's animations at a time, and give the time at which they end. */
function showPlay({ seat, card, taken, leftovers, cheer }, time, before, arrivals) {
  const lying = (code) => before.get(code) ?? cardSized(box("#middle"), 60);
  const from = card && (before.get(card) ?? cardSized(box(`#seat-${seat}`), 30));
  const toPile = (side, when) => ({ at: box(`#pile-${side} .stack`), time: when + FLIGHT_MS });
  const gather = (cards, side, when) => {
    for (const code of cardsIn(cards)) {
      const at = lying(code);
      fly(code, { at, time: 0 }, { at, time: when }, toPile(side, when));
    }
  };

  let end = card ? time + FLIGHT_MS : time;
  if (taken) {
    const { side } = state.table.players[seat];
    const { x, y, width, height } = lying(cardsIn(taken)[0]);
    const onTop = new DOMRect(x + width / 4, y + height / 5, width, height);
    const leave = end + REST_MS;
    gather(taken, side, leave);
    const rest = [end, leave].map((moment) => ({ at: onTop, time: moment }));
    if (card) fly(card, { at: from, time }, ...rest, toPile(side, leave));
    end = leave + FLIGHT_MS;
  } else if (card) {
    arrivals.set(card, { from, time });
  }
  if (cheer) shout(cheer, time + FLIGHT_MS);
  if (leftovers) {
    gather(leftovers.cards, leftovers.side, end + REST_MS);
    end += REST_MS + FLIGHT_MS;
  }
  return end;
}

function cardSized({ x, y, width, height }, cardWidth) {
  const cardHeight = cardWidth * 1.5;
  const [left, top] = [x + (width - cardWidth) / 2, y + (height - cardHeight) / 2];
  return new DOMRect(left, top, cardWidth, cardHeight);
}

/** Bring a card that is on the page from where it was. */
function glide(card, from, delay) {
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" };
  card.animate([{ transform: start, opacity: delay > 0 ? 0 : 1 }, { transform: "none" }], timing);
}

/** Send a copy of a card through some stops, each a box to be `at` and a `time`. */
function fly(card, ...stops) {
  const [start, end] = [stops[0].time, stops.at(-1).time];
  const frames = stops.map(({ at: { x, y, width }, time }) => ({
    transform: `translate(${x}px, ${y}px) scale(${width / 100})`,
    offset: (time - start) / (end - start),
    easing: "ease-in-out",
    opacity: 1,
  }));
  show(make("img", { src: pictureOf(card) }), frames, { delay: start, duration: end - start });
}

function shout(words, delay) {
  const { x, y, width, height } = box("#middle");
  const style = `left: ${x + width / 2}px; top: ${y + height / 2}px`;
  const frames = { opacity: [0, 1, 1, 1, 0], scale: [0.5, 1, 1, 1, 1.2] };
  show(make("b", { style }, words), frames, { delay, duration: CHEER_MS });
}

function show(element, frames, timing) {
  $("#flying").append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}
