// A question's votes: a bar for each option, and the second vote's beside the first's.

import { element, filled } from "../helpers/dom.js";
import { marked } from "./words.js";

/** @type {(counts: number[]) => number} */
export const total = (counts) => counts.reduce((sum, count) => sum + count, 0);

/**
 * One option's bars. A full bar is all of that vote's voters.
 * @param {number[][]} counts For each vote, each option's.
 * @param {number} option
 * @param {Link} words
 */
export const bars = (counts, option, words) =>
  counts.map((vote, round) => {
    const share = vote[option] / (total(vote) || 1);
    const name = counts.length > 1 ? `${[words.firstVote, words.secondVote][round]}: ` : "";
    return element(
      "span",
      { class: "lab-bar", "data-earlier": String(round < counts.length - 1) },
      element("span", { class: "lab-unseen" }, name),
      element("i", { style: `--share: ${share}` }),
      element("output", { role: "none" }, `${Math.round(100 * share)}%`),
      element("small", {}, `(${vote[option]})`),
    );
  });

/** @type {(counts: number[][], words: Link) => HTMLElement} */
export function legend(counts, words) {
  const keys = counts.map((vote, round) => {
    if (counts.length === 1) return filled(words.votes, { count: total(vote) });
    const name = [words.firstVote, words.secondVote][round];
    return element("span", { "data-earlier": String(!round) }, `${name} (${total(vote)})`);
  });
  return element("p", { class: "lab-legend-of-votes" }, ...keys);
}

/** @type {(words: Link) => HTMLElement} */
export const tick = (words) =>
  element("em", { class: "lab-tick", role: "img", "aria-label": words.rightAnswer }, "✓");

/**
 * @param {string[]} options
 * @param {number[][]} counts
 * @param {number | undefined} right If it may be shown.
 * @param {Link} words
 */
export function histogram(options, counts, right, words) {
  const rows = options.map((option, i) =>
    element(
      "li",
      { "data-right": right === undefined ? "" : String(i === right) },
      element("b", { class: "lab-number" }, `${i + 1}`),
      element("span", {}, marked("span", option), ...(i === right ? [tick(words)] : [])),
      ...bars(counts, i, words),
    ),
  );
  const head = counts.length ? [legend(counts, words)] : [];
  return element("div", { class: "lab-histogram" }, ...head, element("ol", {}, ...rows));
}
