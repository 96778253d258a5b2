// A key that is held or pressed twice, or a double tap, must not play a card, start or deal.
// So an element marked `data-once` ignores whatever repeats the action just before it.

const REPEAT_MS = 400;
const SAME_SPOT_PX = 20;

let last = { timeStamp: -Infinity };
let isRepeat = false;

function note(event, isLikeLast) {
  isRepeat = event.repeat || (isLikeLast && event.timeStamp - last.timeStamp < REPEAT_MS);
  last = event;
}

export function ignoreRepeats() {
  const before = (type, listener) => addEventListener(type, listener, { capture: true });
  before("keydown", (event) => note(event, event.key === last.key));
  before("pointerdown", (event) => {
    note(event, Math.hypot(event.x - last.x, event.y - last.y) < SAME_SPOT_PX);
  });
  before("click", (event) => {
    if (isRepeat && event.target.closest("[data-once]")) {
      event.preventDefault();
      event.stopPropagation();
    }
    isRepeat = false;
  });
}
