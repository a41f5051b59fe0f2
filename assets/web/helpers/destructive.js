// A button that removes or replaces something. The second half of a double click never presses
// it, since the first half may have moved it under the pointer.

import { button } from "./dom.js";

// Some phones do not count a double tap's clicks, so time and place are compared as well.
const [DOUBLE_MILLISECONDS, DOUBLE_PIXELS] = [500, 24];

/** @type {(MouseEvent | undefined)[]} */
let [previous, latest] = [];
addEventListener("click", (click) => ([previous, latest] = [latest, click]), true);

/** @param {MouseEvent} click One made with a key has a `detail` of 0. */
function isSecondClick(click) {
  if (click.detail !== 1 || !previous?.detail) return click.detail > 1;
  const moved = Math.hypot(click.clientX - previous.clientX, click.clientY - previous.clientY);
  return moved < DOUBLE_PIXELS && click.timeStamp - previous.timeStamp < DOUBLE_MILLISECONDS;
}

/** @type {typeof button} */
export const destructiveButton = (text, onclick, attributes) =>
  button(text, (click) => isSecondClick(click) || onclick(click), attributes);
