// Keep the focus on the next thing to do, so that the keyboard alone plays a whole match.

import { $, $$ } from "./dom.js";
import { state, update } from "./state.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const PLAYABLE = ":is(#hand, #table, #choices) button:enabled";

let focusedFor = { selection: null, canPlay: false };

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (state.panel || event.altKey || event.metaKey) return;
    if (event.key === "Escape" && state.selection) {
      $(`#card-${state.selection.card}`).focus();
      update({ selection: null });
    } else if (event.key in ARROWS && event.target.matches(PLAYABLE)) {
      event.preventDefault();
      const row = $$(PLAYABLE).filter((other) => isInHand(other) === isInHand(event.target));
      row.at((row.indexOf(event.target) + ARROWS[event.key]) % row.length).focus();
    }
  });
}

const isInHand = (element) => Boolean(element.closest("#hand"));

/** The focus is never put on Start, Next round or Rematch, where a stray Enter would matter. */
export function placeFocus() {
  const { selection, panel } = state;
  const canPlay = Boolean(state.table?.can_play) && !panel;
  const isLost = document.activeElement === document.body;
  let target = null;
  if (selection && selection !== focusedFor.selection && !panel) {
    target = $("#choices .primary") ?? $("#table .addable");
  } else if (canPlay && !focusedFor.canPlay) {
    target = isInHand(document.activeElement) ? null : $("#hand button");
  } else if (isLost) {
    target = panel ? $("#panel-title") : ($("[data-first-focus]") ?? $("#hand button"));
  }
  target?.focus({ preventScroll: true });
  focusedFor = { selection: panel ? focusedFor.selection : selection, canPlay };
}
