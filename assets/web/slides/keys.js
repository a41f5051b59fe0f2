// What the keyboard and a clicker do in a lecture, in either of its windows.

import { voteActions } from "./votes.js";

/** @typedef {import("./slide.js").Slide} Slide */

const STEPPING = { PageDown: 1, PageUp: -1 };
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_ARROWS =
  "input:not([type=checkbox]), select, textarea, canvas, .lab-slide-notes, .lab-table *";
const TAKES_SPACE = "button, summary, input:not([type=range]), select, textarea, canvas";
const TAKES_LETTERS = "input[type=text], input[type=number], select, textarea";

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

/** Gives the arrows back to the lecture. */
export function freeKeys() {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  if (focused?.matches(TAKES_ARROWS)) focused.blur();
}

/** @param {MouseEvent} event What the mouse has used must not go on to take a clicker's keys. */
export function freeKeysAfterClick({ target, detail }) {
  const used = /** @type {Element} */ (target).closest?.("[type=range], canvas, button");
  if (detail) /** @type {HTMLElement | null} */ (used)?.blur();
}

/** @type {(slide: Slide, focused: HTMLElement) => void} Each press closes one thing, and the last one the lecture. */
function closeOne(slide, focused) {
  if (slide.share.open) slide.share.close();
  else if (!slide.notes.hidden) slide.toggleNotes();
  else if (focused.matches(TAKES_ARROWS)) focused.blur();
  else if (document.fullscreenElement) toggleFullScreen();
  else slide.leave();
}

/** @type {(slide: Slide) => (event: KeyboardEvent) => void} */
export const keysOf = (slide) => (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !slide.root.isConnected) return;
  const focused = /** @type {HTMLElement} */ (event.target);
  /** @type {Record<string, number>} A slider keeps its arrows, but never a clicker's keys. */
  const moves = focused.matches(TAKES_ARROWS) ? STEPPING : { ...STEPPING, ...ARROWS };
  const votes = Object.entries(voteActions(slide.room));
  /** @type {Record<string, () => void>} */
  const letters = focused.matches(TAKES_LETTERS)
    ? {}
    : {
        c: () => slide.toggleControls(),
        n: () => slide.toggleNotes(),
        q: () => slide.toggleShare(),
        p: () => slide.presenter.open(),
        f: () => event.view === window && toggleFullScreen(), // the other window cannot ask
        ...Object.fromEntries(votes.flatMap(([key, [, act]]) => (act ? [[key, act]] : []))),
      };
  if (event.key === "Escape" && event.view === window) closeOne(slide, focused);
  else if (event.key === " " && !focused.matches(TAKES_SPACE)) slide.move(event.shiftKey ? -1 : 1);
  else if (event.key in moves) slide.move(moves[event.key]);
  else if (event.key.toLowerCase() in letters) letters[event.key.toLowerCase()]();
  else return;
  event.preventDefault();
  event.stopPropagation();
};
