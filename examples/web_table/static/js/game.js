// The screen of a game in progress.

import { button, make } from "./dom.js";
import { felt } from "./felt.js";
import { trouble } from "./forms.js";
import { aimWords, gameWords } from "./names.js";
import { openPanel } from "./panel.js";
import { sideName, sides, teamSymbol } from "./pieces.js";
import { notes, playList, recentPlays, spokenPlay } from "./plays.js";
import { state } from "./state.js";
import { hand, prompt } from "./turn.js";
import { say } from "./words.js";

function score(side) {
  const { view, sheets, players, result } = state.table;
  const declared = view.declarations
    .filter(({ seat }) => players[seat].side === side && !state.table.round_over)
    .reduce((sum, { points }) => sum + points, 0);
  return button(
    {
      id: `score-${side}`,
      "data-side": side,
      title: sideName(side, result?.names),
      disabled: sheets === 0,
      onclick: () => openPanel("sheet", { round: sheets - 1 }),
    },
    teamSymbol(side),
    make("span", { class: "who" }, sideName(side, result?.names)),
    make("b", {}, view.totals[side]),
    declared > 0 && make("small", { title: say("Declared in this round") }, `+${declared}`),
  );
}

function bar() {
  const { preset, aim } = state.table;
  const menu = {
    id: "menu",
    "aria-label": say("Rules and more"),
    onclick: () => openPanel("menu"),
  };
  return make(
    "header",
    { id: "bar" },
    make("div", {}, make("h1", {}, gameWords(preset).title), make("small", {}, aimWords(aim))),
    make("div", { id: "scores", role: "group", "aria-label": say("Scores") }, sides().map(score)),
    button(menu, "☰"),
  );
}

export const gameScreen = () =>
  make(
    "div",
    { id: "game", class: state.link !== "open" && "offline" },
    bar(),
    felt(),
    notes(),
    recentPlays(),
    prompt(),
    hand(),
    make(
      "aside",
      { id: "log", tabindex: 0 },
      make("h2", {}, say("Plays of this round")),
      playList(state.table.plays),
    ),
    spokenPlay(),
    trouble(),
  );
