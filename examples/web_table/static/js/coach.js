// Hints during the game, and the review after it.

import { button, make } from "./dom.js";
import { closePanel } from "./panel.js";
import { faces, movePicture } from "./pieces.js";
import { state } from "./state.js";
import { pick } from "./turn.js";
import { number, say } from "./words.js";

const POINTS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

const reasonList = (reasons) =>
  make(
    "ul",
    {},
    reasons.map((reason) => make("li", {}, reason)),
  );
/** The reasons name a move by its letters, so those stand beside its picture. */
const letters = ({ text }) => make("small", { class: "letters" }, text);
const busy = (words) => !state.refusal && [make("p", {}, words), make("progress", {})];

function hint(hint, rank) {
  const choose = () => {
    closePanel();
    pick(hint.card, hint.taken);
  };
  const outlook = say("Round: {margin} points. Match: {chance}.", {
    margin: number(hint.margin, { ...POINTS, signDisplay: "exceptZero" }),
    chance: number(hint.win_chance, { style: "percent" }),
  });
  return make(
    "li",
    {},
    make(
      "header",
      {},
      movePicture(hint),
      letters(hint),
      button({ class: rank === 0 && "primary", "data-once": true, onclick: choose }, say("Choose")),
    ),
    make("small", {}, outlook),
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

function decision({ round, mark, loss, table, played, best, reasons }) {
  const marks = { inaccuracy: say("Inaccuracy"), mistake: say("Mistake"), blunder: say("Blunder") };
  const shown = (words, ...picture) => make("div", {}, make("small", {}, words), picture);
  const cost = say("Round {number}. Points lost: {loss}", {
    number: round + 1,
    loss: number(loss, POINTS),
  });
  return make(
    "li",
    {},
    make("header", {}, make("b", { class: mark }, marks[mark]), make("small", {}, cost)),
    make(
      "div",
      { class: "compared" },
      table && shown(say("The table"), faces(table, state.review)),
      shown(say("Played"), movePicture(played, state.review), letters(played)),
      shown(say("Better"), movePicture(best, state.review), letters(best)),
    ),
    reasonList(reasons),
  );
}

function findings({ decisions, loss_per_decision, chart, marked }) {
  const loss = number(loss_per_decision, { maximumFractionDigits: 2 });
  const src = `data:image/svg+xml,${encodeURIComponent(chart)}`;
  return [
    make("p", {}, say("Choices: {decisions}. Points lost on each: {loss}.", { decisions, loss })),
    decisions > 0 && make("img", { class: "chart", src, alt: say("Your chance of winning") }),
    marked.length === 0 && make("p", {}, say("No clear mistake was found.")),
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
