// A box or a menu, bound to one link parameter. No reply of the server ever writes into a box.

import { element, setAttribute, setText } from "../helpers/dom.js";
import { changed, page } from "../stage/state.js";
import { forThisTab } from "../helpers/this-tab.js";

/**
 * @typedef {{root: HTMLElement, problem: HTMLElement, show(spec: BenchField): void}} Field
 * @typedef {{longestLink: number, words: Record<string, string>}} Limit
 */

const PAUSE_MILLISECONDS = 250;
const MOST_LINES = 8;
const HALF = 17; // the letters that fit in a box of half the width

const DRAFTS = "bench-drafts-1";
/** @type {Map<string, [text: string, linked: string]>} What is not in the link yet, or is too long for it, and what the link has instead. */
const drafts = new Map(forThisTab(DRAFTS));
const keepDrafts = () => forThisTab(DRAFTS, [...drafts]);
let clearings = 0;

export function forgetDrafts() {
  drafts.clear();
  keepDrafts();
  clearings++;
}

/** @param {string} mathml The lab's own, and never a visitor's text. */
export const typeset = (mathml) => Object.assign(element("span"), { innerHTML: mathml });

/** @type {(values: LinkValues, limit: Limit) => boolean} */
export const fitsLink = (values, { longestLink }) =>
  String(new URLSearchParams(changed(page.link, values))).length <= longestLink;

/** @type {(spec: BenchField, host: Host) => Field} */
export function menu({ name, label, sets }, host) {
  const id = `lab-bench-${name}`;
  const select = element("select", { id });
  const problem = element("p", { class: "lab-problem" });
  const heading = element("label", { class: "lab-label", for: id }, label);
  const root = element("div", { class: "lab-control" }, heading, select);
  select.onchange = () => host.scope.commit({ ...sets, [name]: select.value });
  let listed = "";
  return {
    root,
    problem,
    show({ options = [], value = "", wide, problem: text = "" }) {
      if (listed !== (listed = JSON.stringify(options))) {
        select.replaceChildren(
          ...options.map(([value, text]) => element("option", { value }, text)),
        );
      }
      const asked = host.value(name);
      select.value = options.some(([option]) => option === asked) ? asked : value;
      root.classList.toggle("lab-whole", Boolean(wide));
      setText(problem, text);
    },
  };
}

/** @type {(spec: BenchField, host: Host, limit: Limit) => Field} */
export function box({ name, label, math, alone, wraps }, host, limit) {
  const id = `lab-bench-${name}`;
  const area = element("textarea", {
    ...{ id, wrap: wraps ? "soft" : "off", "aria-describedby": `${id}-problem` },
    ...{ spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" },
  });
  if (alone) area.setAttribute("aria-label", label);
  const note = element("small");
  const problem = element("p", { class: "lab-problem", id: `${id}-problem` });
  const heading = element("label", { class: "lab-label", for: id }, alone ? "" : `${label} `);
  if (math) heading.append(typeset(math));
  const root = element("div", { class: "lab-box" }, element("div", {}, heading, note), area);
  let [linked, cleared, timer, isBegun] = [host.scope.value(name), clearings, 0, false];
  let isTooLong = false;
  if (drafts.get(name)?.[1] !== linked) drafts.delete(name);
  area.value = drafts.get(name)?.[0] ?? linked;
  if (drafts.has(name)) timer = setTimeout(send);

  function fit() {
    const lines = area.value.split("\n");
    const widest = Math.max(...lines.map((line) => line.length));
    const isWhole = widest > (wraps ? 4 * HALF : HALF);
    const wrapped = wraps ? Math.ceil(widest / (isWhole ? 2 * HALF : HALF)) : 0;
    area.rows = Math.min(MOST_LINES, Math.max(lines.length, wrapped));
    root.classList.toggle("lab-whole", isWhole);
    root.classList.toggle("lab-third", Boolean(alone) && widest <= HALF / 2);
  }

  /** One visit to a box is one step for Back. */
  function send() {
    clearTimeout(timer);
    isTooLong = !fitsLink({ [name]: area.value }, limit);
    if (!isTooLong && drafts.delete(name)) {
      linked = area.value;
      host.scope.commit({ [name]: linked }, { quietly: isBegun });
      isBegun = true;
    }
    keepDrafts();
    host.redraw();
  }

  area.oninput = () => {
    drafts.set(name, [area.value, linked]);
    keepDrafts();
    fit();
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE_MILLISECONDS);
  };
  area.onblur = () => {
    send();
    isBegun = false;
  };
  return {
    root,
    problem,
    show(spec) {
      // Only when something else changed the link, such as Back or an exercise.
      if (linked !== host.value(name) || cleared !== clearings) {
        area.value = linked = host.value(name);
        [cleared, isBegun, isTooLong] = [clearings, false, false];
        drafts.delete(name);
        keepDrafts();
      }
      const text = isTooLong ? limit.words.tooLong : (spec.problem ?? "");
      setText(problem, text);
      setText(note, (note.title = spec.note ?? ""));
      setAttribute(area, "aria-invalid", String(Boolean(text)));
      setAttribute(area, "placeholder", spec.blank ?? "");
      fit();
    },
  };
}

/**
 * Keeps each field from one reply to the next, and with it the focus and what is being typed.
 * @param {Host} host
 */
export function fieldKeeper(host) {
  /** @type {Map<string, Field>} */
  const fields = new Map();
  /**
   * The messages come last, where they move no box.
   * @param {BenchField[]} specs
   * @param {Limit} [limit]
   */
  return (specs, limit) => {
    const shown = specs.map((spec) => {
      const field =
        fields.get(spec.name) ??
        (limit && !spec.options ? box(spec, host, limit) : menu(spec, host));
      fields.set(spec.name, field);
      field.show(spec);
      return field;
    });
    return [...shown.map(({ root }) => root), ...shown.map(({ problem }) => problem)];
  };
}
