// A phone in a room. A choice is sent again and again, until the room says that it has it.

import { connect } from "../source/channel.js";
import { forThisTab } from "../helpers/this-tab.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {{code: string, step: number, round: number, option: number}} Wish
 */

const PATIENCE_MILLISECONDS = 4000;
const KEY = "gcn-lab/voter";

/** One for the browser, in all its tabs. The server keeps only a digest, which differs by room. */
function secret() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((n) => (n % 16).toString(16));
  try {
    if (!localStorage.getItem(KEY)) localStorage.setItem(KEY, digits.join(""));
    return { text: String(localStorage.getItem(KEY)), isKept: true };
  } catch {
    return { text: forThisTab("voter") ?? forThisTab("voter", digits.join("")), isKept: false };
  }
}

export const remembers = () => secret().isKept;

export class Ballot {
  /** @type {Screen | undefined} */
  screen;
  /** @type {(number | null)[]} The votes that the room holds for this browser, on this step. */
  mine = [];
  isConnected = false;
  /** Whether a choice arrived after the vote had closed. */
  wasLate = false;
  refusal = { why: "", final: false };
  #line = new AbortController();
  #patience = 0;

  /**
   * @param {string} code
   * @param {() => string} language
   * @param {() => void} onChange
   */
  constructor(code, language, onChange) {
    this.code = code;
    this.onChange = onChange;
    /** @type {import("../source/channel.js").Party<Screen>} */
    const party = {
      greeting: () => [{ type: "join", code, language: language(), secret: secret().text }],
      onNews: (screen, mine) => this.#hear(screen, mine),
      onRefusal: (why, final) => {
        if (final) this.leave();
        this.refusal = { why, final };
        onChange();
      },
      onLost: () => {
        this.isConnected = false;
        onChange();
      },
    };
    this.channel = connect(party, this.#line.signal);
  }

  /** @returns {Wish | undefined} The choice that the room has not confirmed. It outlasts a reload. */
  get wish() {
    const wish = forThisTab("wish");
    return wish?.code === this.code ? wish : undefined;
  }

  /** @type {(screen: Screen, mine: (number | null)[]) => void} */
  #hear(screen, mine) {
    const [{ wish }, isBack] = [this, !this.isConnected];
    if (screen.step !== this.screen?.step || screen.phase === "open") this.wasLate = false;
    Object.assign(this, { screen, mine, isConnected: true, refusal: { why: "", final: false } });
    if (wish) {
      const isCounted = wish.step === screen.step && mine[wish.round - 1] === wish.option;
      const isOver =
        wish.step !== screen.step || wish.round !== screen.round || screen.phase !== "open";
      this.wasLate = isOver && !isCounted && wish.step === screen.step;
      if (isCounted || isOver) forThisTab("wish", false);
      else if (isBack) this.#send(wish);
    }
    this.onChange();
  }

  /** @param {Wish} wish */
  async #send({ step, round, option }) {
    const channel = await this.channel;
    channel.send({ type: "vote", step, round, option });
    clearTimeout(this.#patience);
    const retry = () => this.wish && this.isConnected && channel.reconnect();
    this.#patience = setTimeout(retry, PATIENCE_MILLISECONDS);
  }

  /** @param {number} option */
  choose(option) {
    if (!this.screen) return;
    const { step, round } = this.screen;
    if (option === (this.wish?.option ?? this.mine[round - 1])) return;
    const wish = forThisTab("wish", { code: this.code, step, round, option });
    if (this.isConnected) this.#send(wish);
    this.onChange();
  }

  leave() {
    this.#line.abort();
  }
}
