// Score sheets. Each player dismisses their own, and can open any of them again.

import { button, make } from "./dom.js";
import { aimWords } from "./names.js";
import { openPanel } from "./panel.js";
import { cardsIn, faces, sideName, sides, withSymbol } from "./pieces.js";
import { declaredWords, playList, playingOnWords, playsOn } from "./plays.js";
import { verdict } from "./result.js";
import { request } from "./session.js";
import { state, update } from "./state.js";
import { say } from "./words.js";

export const firstUnreadSheet = () => Math.max(state.sheetsRead, state.table.sheets_read);
export const hasUnreadSheet = () => state.table.sheets > firstUnreadSheet();

/** Put away the sheets up to that of a round. Any later one then opens. */
export function dismissSheets(round, { deal }) {
  update({ sheetsRead: Math.max(state.sheetsRead, round + 1), panel: null });
  if (state.table.seat !== null) request("dismiss", { sheets: round + 1, deal });
}

function cell(sheet, line, side) {
  const { points, details, cards, counts, outright_winner } = line;
  const isOutright = outright_winner === side;
  const shown = cardsIn(cards[side]).length;
  const figure = counts[side] !== shown && counts[side]; // Such as the primiera's.
  const declared = sheet.plays
    .map((play) => line.name === "declarations" && play.declared)
    .filter((each) => each && state.table.players[each.seat].side === side)
    .map((each) => make("small", { class: "declared" }, declaredWords(each)));
  return make(
    "td",
    { class: (points[side] > 0 || isOutright) && "scored", title: details[side] },
    make(
      "div",
      {},
      make("b", {}, isOutright ? "★" : points[side]),
      make("small", {}, shown > 0 ? figure : details[side]),
      shown > 0 && faces(cards[side], sheet),
    ),
    declared,
  );
}

/** The rule behind each line. Those that classic Scopa lacks are explained in plain view. */
function explanations({ lines }) {
  const explained = (wanted) =>
    lines.filter((line) => line.about && wanted(line)).map(({ about }) => make("li", {}, about));
  const [usual, others] = [true, false].map((is) => explained((line) => line.is_usual === is));
  return [
    others.length > 0 && make("ul", { id: "unusual", class: "about" }, others),
    make(
      "details",
      {},
      make("summary", {}, say("How the points are scored")),
      make("ul", { class: "about" }, usual),
    ),
  ];
}

function grid(sheet) {
  const heading = (...words) => make("th", { scope: "row" }, words);
  const sum = (id, title, figures) =>
    make(
      "tr",
      { id },
      heading(title),
      figures.map((n) => make("td", {}, make("b", {}, n))),
    );
  const teams = sides().map((side) =>
    make("th", { scope: "col" }, withSymbol(side, sideName(side, sheet.names, "\n"))),
  );
  const lines = sheet.lines.map((line) =>
    make(
      "tr",
      {},
      heading(line.title, line.tied && make("small", {}, say("tied"))),
      sides().map((side) => cell(sheet, line, side)),
    ),
  );
  const match = [say("Match"), make("small", {}, aimWords(state.table.aim))];
  return make(
    "table",
    { id: "sheet" },
    make("thead", {}, make("tr", {}, make("td", {}), teams)),
    make("tbody", {}, lines),
    make(
      "tfoot",
      {},
      sum("round-points", say("Round"), sheet.points),
      sum("match-totals", match, sheet.totals),
    ),
  );
}

export function sheetPanel({ round }) {
  const { sheets, round_over, result, seat, conceded } = state.table;
  const sheet = state.sheets[round];
  const isLatest = round === sheets - 1;
  const deal = isLatest && round_over && !result && seat !== null;
  const goOn = () => dismissSheets(round, { deal });
  let onward = deal ? say("Next round") : say("Back to the table");
  if (!isLatest && hasUnreadSheet()) onward = say("Later round");
  const turnTo = (id, other, symbol, label) => {
    const onclick = () => openPanel("sheet", { round: other });
    return button(
      { id, "aria-label": label, disabled: other < 0 || other >= sheets, onclick },
      symbol,
    );
  };
  return {
    title: say("Round {number}", { number: round + 1 }),
    body: sheet
      ? [
          isLatest && round_over && result && conceded === null && verdict(),
          playsOn(sheet.totals, isLatest) && make("p", { id: "level" }, playingOnWords()),
          grid(sheet),
          explanations(sheet),
          make(
            "details",
            {},
            make("summary", {}, say("Plays of this round")),
            playList(sheet.plays, sheet),
          ),
        ]
      : make("progress", {}),
    actions: [
      sheets > 1 && turnTo("earlier", round - 1, "‹", say("Earlier round")),
      sheets > 1 && turnTo("later", round + 1, "›", say("Later round")),
      button({ id: "next", class: "primary", "data-once": true, onclick: goOn }, onward),
    ],
    close: () => dismissSheets(round, { deal: false }),
    needs: !sheet && { type: "sheet", round },
  };
}
