// When the server comes back, it may know nothing of this page. The browser tells it.

import { commit, isUnconfirmed } from "./state.js";

const STATE = "data-test-connection-state";
const IDLE = `[${STATE}="CONNECTED"][data-test-script-state="notRunning"]`;
const REPEAT_MILLISECONDS = 2000;

let bookmark = "";

/** @param {string} text The student's place in the quizzes, as the server last gave it. */
export function keepBookmark(text) {
  // A new session has a bookmark of its own, and hears nothing until it has mounted the link.
  if (text !== bookmark && isUnconfirmed("bookmark")) commit({});
  bookmark = text;
}

// A new session can miss the report, when its first runs cut each other short.
setInterval(() => {
  if (isUnconfirmed("bookmark") && document.querySelector(IDLE)) commit({});
}, REPEAT_MILLISECONDS);

// Streamlit gives components no event for this, and drops what they send while it is cut off.
// A commit repeats every change that was not confirmed.
new MutationObserver((records) => {
  const app = /** @type {Element} */ (records[0].target);
  if (bookmark && app.getAttribute(STATE) === "CONNECTED") commit({ bookmark });
}).observe(document.body, { subtree: true, attributeFilter: [STATE] });
