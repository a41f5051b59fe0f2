// What a page says when the link, the student's graph or the server needs a word.

import { canKeep } from "../storage/database.js";
import { shownGraph } from "../storage/own-graph.js";
import { button, element, saveFile } from "../helpers/dom.js";
import { pageData } from "../helpers/page-data.js";
import { connection, Refusal, Unanswered } from "../source/connection.js";
import { withFullLab } from "./full-lab.js";
import { announce, listen, namesOwnGraph, page, word } from "./state.js";

/** @type {(text: string | Node, tone?: "wary" | "good" | "plain") => HTMLElement} */
export const notice = (text, tone = "wary") =>
  element(
    "div",
    { class: "lab-notice", role: "alert", "data-tone": tone },
    ...(typeof text === "string" ? withFullLab(text) : [text]),
  );

/** @param {unknown} error */
export function explained(error) {
  if (error instanceof Unanswered) return word("unanswered");
  if (!(error instanceof Refusal)) reportError(error);
  return (error instanceof Refusal && error.message) || word("failed");
}

/**
 * Do `work`, and say in `place` if it fails. Work that was called off says nothing.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} work
 */
export async function explaining(place, work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    place.replaceChildren(notice(explained(error)));
  }
}

/** @param {string} text Until the visitor's next change. */
export function tell(text) {
  if (page.notices.includes(text)) return;
  page.notices.push(text);
  announce();
}

export const pageNotices = element("div", { class: "lab lab-notices" });
let shown = "";

listen(() => {
  const graph = namesOwnGraph(page.link) ? shownGraph() : undefined;
  const key = !canKeep("graph") ? "cannotKeepGraph" : graph?.link === null && "tooLarge";
  const advice = graph && key && word(key);
  if (shown === (shown = JSON.stringify([page.notices, advice]))) return;
  pageNotices.replaceChildren(...page.notices.map((text) => notice(text)));
  if (!advice) return;
  const save = button(word("saveGraph"), () => saveFile("my-graph.json", shownGraph()?.text ?? ""));
  pageNotices.append(element("div", { class: "lab-buttons" }, advice, save));
});

// A screen reader announces a change only in a region that was there before it.
const offline = element("div", { class: "lab-offline", role: "status" });
document.body.append(offline);
// The first arrival may be the very thing that is held up.
const firstWords = (pageData.arrival ?? pageData).words;

function showTrouble() {
  const [{ trouble }, words] = [connection, page?.words ?? firstWords];
  // Outside an open dialog nothing can be pressed, and outside a full screen nothing is seen.
  const top = document.querySelector("dialog[open]") ?? document.fullscreenElement;
  const place = (trouble && top !== document.documentElement && top) || document.body;
  if (offline.parentNode !== place) place.append(offline);
  offline.replaceChildren(...(trouble ? [words[trouble]] : []));
  if (trouble === "outdated") offline.append(button(words.reload, () => location.reload()));
  if (trouble !== "slow") return;
  offline.append(button(words.tryAgain, () => connection.dispatchEvent(new Event("again"))));
}

connection.addEventListener("change", showTrouble);
for (const type of ["close", "fullscreenchange"]) addEventListener(type, showTrouble, true);
