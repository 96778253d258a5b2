// The one dialog, which opens over the table. Each kind of panel gives its title and contents.

import { $, button, fill, make } from "./dom.js";
import { trouble } from "./forms.js";
import { urgentNotes } from "./plays.js";
import { state, update } from "./state.js";
import { say } from "./words.js";

let drawn = null;

export const openPanel = (name, about = {}) => {
  const panel = { name, ...about, isAfterTheEnd: Boolean(state.table.result) };
  update({ panel, refusal: "", isAsking: false });
};
export const closePanel = () => update({ panel: null });

/**
 * `contents` has a `title` and a `body`. It may have `actions`, its own way to `close`, and a
 * message that it `needs` the server to answer.
 */
export function drawPanel(contents) {
  const dialog = $("#panel");
  if (!contents) {
    drawn = null;
    dialog.close();
    return fill(dialog);
  }
  const { title, body, actions, close = closePanel } = contents;
  fill(
    dialog,
    make("h2", { id: "panel-title", tabindex: -1 }, title),
    make("div", { id: `panel-${state.panel.name}`, class: "body", tabindex: 0 }, body),
    make("div", { class: "knocks" }, urgentNotes()),
    trouble(),
    make("footer", {}, actions),
    button({ id: "close", "data-once": true, "aria-label": say("Close"), onclick: close }, "×"),
  );
  dialog.oncancel = (event) => {
    event.preventDefault();
    close();
  };
  // Before the page has been touched, a browser may close the dialog without asking.
  dialog.onclose = () => !dialog.open && state.panel && close();
  if (!dialog.open) dialog.showModal();
  // On the title, a stray Enter does nothing.
  if (drawn !== state.panel.name) $("#panel-title").focus();
  drawn = state.panel.name;
}
