// Hints during the game, and the review after it.

import { button, make } from "./dom.js";
import { recall } from "./memory.js";
import { choiceWords } from "./names.js";
import { closePanel } from "./panel.js";
import { faces, movePicture, nameOf } from "./pieces.js";
import { seatKey } from "./session.js";
import { openTable } from "./setup.js";
import { state } from "./state.js";
import { choose, pick } from "./turn.js";
import { number, say } from "./words.js";

const POINTS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

const reasonList = (reasons) =>
  make(
    "ul",
    {},
    reasons.map((reason) => make("li", {}, reason)),
  );
const mattaValue = ({ wild }) =>
  wild && make("small", { class: "matta" }, say("the matta, as {value}", { value: wild }));
const actionPicture = (action, ...rest) =>
  action.choice ? make("b", {}, choiceWords(action.choice)) : movePicture(action, ...rest);
const percent = (share) => number(share, { style: "percent" });
const busy = (words) => !state.refusal && [make("p", {}, words), make("progress", {})];

function hint(hint, rank) {
  const onclick = () => {
    closePanel();
    if (hint.choice) choose(hint.choice);
    else pick(hint.card, hint.taken, hint.wild ?? 0);
  };
  const margin = number(hint.margin, { ...POINTS, signDisplay: "exceptZero" });
  const lead = say("Expected lead in this round, in points: {margin}", {
    margin: hint.error >= 0.05 ? `${margin} ± ${number(hint.error, POINTS)}` : margin,
  });
  const chance = say("Chance of winning the match: {chance}", { chance: percent(hint.win_chance) });
  return make(
    "li",
    {},
    make(
      "div",
      { class: "heading" },
      actionPicture(hint),
      mattaValue(hint),
      button({ class: rank === 0 && "primary", "data-once": true, onclick }, say("Choose")),
    ),
    make("small", {}, lead),
    make("small", {}, chance),
    reasonList(hint.reasons),
  );
}

export function hintsPanel() {
  const { hints, table } = state;
  if (!table.can_hint) return null;
  return {
    title: say("Best moves first"),
    body: hints ? make("ol", { class: "advice" }, hints.hints.map(hint)) : busy(say("Thinking…")),
    needs: !hints && { type: "hints" },
  };
}

/** At a table of one's own, with bots in the other seats. */
function tryAgain(move_count) {
  const { room, table } = state;
  const token = recall(seatKey(room));
  openTable({ room, token, move_count, name: nameOf(table.seat), start: true });
}

function decision({
  round,
  mark,
  loss,
  chance_loss,
  hand,
  table,
  played,
  best,
  reasons,
  move_count,
}) {
  const marks = { inaccuracy: say("Inaccuracy"), mistake: say("Mistake"), blunder: say("Blunder") };
  const shown = (words, ...picture) => make("div", {}, make("small", {}, words), picture);
  const facts = {
    number: round + 1,
    loss: number(loss, POINTS),
    chance: percent(chance_loss ?? 0),
  };
  const lost =
    chance_loss === null
      ? say("Round {number}. Points lost: {loss}", facts)
      : say("Round {number}. Chance of the match lost: {chance}", facts);
  const cost = make("small", {}, lost);
  return make(
    "li",
    {},
    make("div", { class: "heading" }, make("b", { class: mark }, marks[mark]), cost),
    make(
      "div",
      { class: "compared" },
      shown(say("Your hand"), faces(hand, state.review)),
      table && shown(say("The table"), faces(table, state.review)),
      shown(say("Played"), actionPicture(played, state.review), mattaValue(played)),
      shown(say("Better"), actionPicture(best, state.review), mattaValue(best)),
    ),
    reasonList(reasons),
    button({ class: "again", onclick: () => tryAgain(move_count) }, say("Try it again")),
  );
}

function findings({ decisions, not_judged, loss_per_decision, chart, marked }) {
  const loss = number(loss_per_decision, { maximumFractionDigits: 2 });
  const src = `data:image/svg+xml,${encodeURIComponent(chart)}`;
  return [
    make("p", {}, say("Choices: {decisions}. Points lost on each: {loss}.", { decisions, loss })),
    decisions > 0 && make("img", { class: "chart", src, alt: say("Your chance of winning") }),
    not_judged > 0 && make("p", {}, say("Too hard to judge: {count}.", { count: not_judged })),
    marked.length + not_judged === 0 && make("p", {}, say("No clear mistake was found.")),
    make("ol", { class: "advice" }, marked.map(decision)),
  ];
}

export const reviewPanel = () => ({
  title: say("Review"),
  body: state.review
    ? findings(state.review)
    : busy(say("Going through your plays. This can take a minute.")),
  needs: !state.review && { type: "review" },
});
