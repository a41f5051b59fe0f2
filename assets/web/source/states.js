// The states in which a figure was built, and which of them is nearest to a link.

import { fetchFile, once } from "./site.js";

/**
 * @typedef {object} Index As gcn_lab/publish/figures.py writes it.
 * @property {Link} defaults
 * @property {string[]} slides
 * @property {Record<string, Link>} labels By language. A control that comes and goes has none.
 * @property {Record<string, Record<string, number[]>>} groups Each state's query, and its place.
 * @typedef {{link: Link, group: string, place: number[]}} State
 */

/** @type {Record<string, number>} How much a visitor would mind another value. The rest count 1. */
const MINDED = { graph: 100, norm: 10, loops: 10, view: 5, remedy: 5 };
const CHOSEN = 1000;

/** @param {Link} link */
const keyOf = (link) => String(new URLSearchParams(Object.entries(link).sort()));

/** @type {(wanted: string, built: string) => number} From 0 to 1. */
function gap(wanted, built) {
  const between = Math.abs(Number(wanted) - Number(built));
  return wanted === built ? 0 : 1 - (0.1 / (1 + between) || 0);
}

export class States {
  /** @type {State[] | undefined} */
  #all;

  /** @param {Index} index */
  constructor(index) {
    this.index = index;
  }

  get all() {
    return (this.#all ??= Object.entries(this.index.groups).flatMap(([group, places]) =>
      Object.entries(places).map(([key, place]) => {
        return { link: Object.fromEntries(new URLSearchParams(key)), group, place };
      }),
    ));
  }

  /** @param {Link} link */
  #built(link) {
    const key = keyOf(link);
    const found = Object.entries(this.index.groups).find(([, places]) => key in places);
    return found && { group: found[0], place: found[1][key] };
  }

  /**
   * @param {Link} asked What the figure reads.
   * @param {string[]} chosen Settings that give way last.
   * @returns {State & {differing: Link}} With the values that are not as asked.
   */
  nearest(asked, chosen = []) {
    const { defaults, slides } = this.index;
    const changes = Object.entries(asked).filter(([name, text]) => text !== defaults[name]);
    const link = Object.fromEntries(changes.filter(([name]) => !slides.includes(name)));
    // A few states have frames of their own, for a slider between its usual stops.
    const exact = this.#built(Object.fromEntries(changes)) ?? this.#built(link);
    if (exact) return { link, ...exact, differing: {} };

    const wanted = Object.entries({ ...defaults, ...link });
    /** @type {(state: State, name: string) => string} */
    const valueIn = (state, name) => state.link[name] ?? defaults[name];
    let [best, least] = [this.all[0], Infinity];
    for (const state of this.all) {
      let cost = 1e-9 * Object.keys(state.link).length;
      for (const [name, text] of wanted) {
        cost +=
          (chosen.includes(name) ? CHOSEN : (MINDED[name] ?? 1)) * gap(text, valueIn(state, name));
      }
      if (cost < least) [best, least] = [state, cost];
    }
    const differing = wanted.filter(([name, text]) => valueIn(best, name) !== text);
    return {
      ...best,
      differing: Object.fromEntries(differing.map(([name]) => [name, valueIn(best, name)])),
    };
  }
}

/** @type {Map<string, States>} Of the figures that have been asked for. */
export const known = new Map();

export const statesOf = once(async (figure) => {
  const index = JSON.parse(new TextDecoder().decode(await fetchFile(`figures/${figure}.bin`)));
  const states = new States(index);
  known.set(figure, states);
  return states;
});
