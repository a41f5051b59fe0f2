// The lecturer's side of a room. Its key stays in this browser, which is how only they can lead it.

import { button, element, filled, saveFile } from "../helpers/dom.js";
import { explaining, tell } from "../stage/notices.js";
import { act, ask } from "../source/index.js";
import { page } from "../stage/state.js";
import { canKeep, keptDocument } from "../storage/database.js";
import { forThisTab } from "../helpers/this-tab.js";
import { connect, spaced } from "../source/channel.js";
import { unmarked } from "./words.js";

/**
 * @typedef {object} Ticket
 * @property {string} code
 * @property {string} key
 * @property {string} lecture A ready lecture's name, or the digest of the teacher's own.
 * @property {string} title
 * @property {number} opened
 * @property {number} expires
 * @property {boolean} ended
 * @typedef {"open" | "closed" | "shown"} Phase
 * @typedef {{step: number, revealed: boolean}} Place
 * @typedef {Place & {round: number, phase: Phase, phones: number, counts: number[][]}} Standing
 */

const KEPT_MILLISECONDS = 24 * 3600 * 1000; // as in gcn_lab/rooms/limits.py

const keptRooms = keptDocument({
  format: "gcn-lab-rooms",
  version: 1,
  rooms: /** @type {Ticket[]} */ ([]),
});

/** @param {Ticket} ticket */
const lasts = ({ expires }) => expires > Date.now();

/** @param {Ticket} ticket Another tab may have ended its room. */
const keep = (ticket) =>
  keptRooms(({ rooms }) => {
    const old = rooms.find(({ key }) => key === ticket.key);
    const all = [{ ...ticket, ended: ticket.ended || Boolean(old?.ended) }, ...rooms];
    return { rooms: all.filter((one) => one !== old && lasts(one)) };
  });

/** @type {(ticket: Ticket, words: Link, problems: HTMLElement) => HTMLElement} */
export const talliesButton = ({ code, key }, words, problems) =>
  button(words.tallies, () =>
    explaining(problems, async () => {
      const body = JSON.stringify([code, key]);
      saveFile(`votes-${code}.csv`, await act("room/tallies", { lang: page.language }, { body }));
    }),
  );

/**
 * The votes can still be downloaded after the lecture.
 * @param {HTMLElement} root
 * @param {{words: Link}} spec
 */
export async function yourRooms(root, { words }) {
  const [tickets, problems] = [(await keptRooms()).rooms.filter(lasts), element("div")];
  const when = new Intl.DateTimeFormat(page.language, { dateStyle: "medium", timeStyle: "short" });
  const rows = tickets.map((ticket) => {
    const about = `${filled(words.room, { code: spaced(ticket.code) })} · ${when.format(ticket.opened)}`;
    const name = element("span", {}, element("b", {}, ticket.title), element("small", {}, about));
    return element("li", {}, name, talliesButton(ticket, words, problems));
  });
  if (!rows.length) return;
  const parts = [element("h2", {}, words.heading), element("p", {}, words.about)];
  root.append(element("section", {}, ...parts, element("ul", {}, ...rows), problems));
}

/** It fires "change" with any news, and "door" when this tab starts or stops leading. */
export class Room extends EventTarget {
  /** @type {Ticket | undefined} Of the room that this tab leads. */
  ticket;
  /** @type {Ticket | undefined} Of an open room for this lecture. A second tab must not just take it. */
  waiting;
  /** @type {Standing | undefined} */
  standing;
  isConnected = false;
  /** @type {Place} */
  place = { step: 0, revealed: false };
  /** @type {import("../source/channel.js").Channel | undefined} */
  #channel;
  #line = new AbortController();
  #isEnding = false;
  #isHeard = false; // whether the room has been at this tab's place

  /**
   * @param {import("./parts.js").Lecture} lecture
   * @param {AbortSignal} signal
   */
  constructor(lecture, signal) {
    super();
    this.lecture = lecture;
    this.signal = signal;
    this.name = lecture.digest ?? page.link.lecture;
    signal.addEventListener("abort", () => this.#line.abort());
    this.found = lecture.hasRooms ? this.#find() : undefined;
  }

  async #find() {
    const open = (await keptRooms()).rooms.filter((t) => t.lecture === this.name && !t.ended);
    const led = open.filter(lasts).find(({ code }) => code === forThisTab("leading"));
    if (led) return this.lead(led);
    this.waiting = open.find(lasts);
    this.#fire("door");
  }

  /** @param {string[]} types */
  #fire(...types) {
    for (const type of [...types, "change"]) this.dispatchEvent(new Event(type));
  }

  async open() {
    const { text, title, words } = this.lecture;
    const link = { lecture: page.link.lecture, lang: page.language };
    const body = text && `\ufeff${text}`;
    const { code, key } = await ask("room/open", link, { body, once: true });
    const [opened, lecture] = [Date.now(), this.name];
    const expires = opened + KEPT_MILLISECONDS;
    const ticket = { code, key, lecture, title: unmarked(title), opened, expires, ended: false };
    await keep(ticket);
    await this.lead(ticket);
    if (!canKeep("rooms")) tell(words.cannotKeep);
  }

  /** @param {Ticket} ticket */
  async lead(ticket) {
    if (this.signal.aborted) return;
    this.#line.abort();
    this.#line = new AbortController();
    [this.ticket, this.waiting, this.standing] = [ticket, undefined, undefined];
    this.#isHeard = false;
    forThisTab("leading", ticket.code);
    this.#fire("door");
    /** @type {import("../source/channel.js").Party<Standing>} */
    const party = {
      greeting: () => [
        { type: "lead", code: ticket.code, secret: ticket.key, language: page.language },
        ...(this.#isEnding ? [{ type: "end" }] : []),
        // A tab that was left open must not turn the room back to its own step.
        ...(this.#isHeard ? [] : [{ type: "turn", ...this.place }]),
      ],
      onNews: (standing) => {
        if (!this.isConnected) this.#renew();
        [this.standing, this.isConnected] = [standing, true];
        const { step, revealed } = this.place;
        this.#isHeard ||= standing.step === step && standing.revealed === revealed;
        this.#fire();
      },
      onRefusal: (why, final) => {
        if (!(final && this.#isEnding)) tell(why);
        if (final) this.#leave(ticket);
      },
      onLost: () => {
        this.isConnected = false;
        this.#fire();
      },
    };
    this.#channel = await connect(party, this.#line.signal);
  }

  /** @param {Ticket} ticket */
  #leave(ticket) {
    this.#line.abort();
    [this.ticket, this.standing, this.isConnected] = [undefined, undefined, false];
    this.#isEnding = false;
    keep(Object.assign(ticket, { ended: true }));
    this.ended = ticket;
    this.#fire("door");
  }

  #renew() {
    if (this.ticket) keep(Object.assign(this.ticket, { expires: Date.now() + KEPT_MILLISECONDS }));
  }

  /** @param {object} message */
  #send(message) {
    this.#channel?.send(message);
    this.#renew();
  }

  /** @param {Place} place */
  turn(place) {
    [this.place, this.#isHeard] = [place, false];
    this.#send({ type: "turn", ...place });
    this.#fire();
  }

  /** The vote on the screen, once the server has heard of this step. */
  get vote() {
    const { standing, place } = this;
    return standing?.step === place.step && standing.counts[0].length ? standing : undefined;
  }

  /** @type {(phase: Phase, round: number) => void} */
  poll(phase, round) {
    this.#send({ type: "turn", ...this.place }); // another tab may have turned the room
    this.#send({ type: "poll", step: this.place.step, round, phase });
  }

  end() {
    this.#isEnding = true;
    this.#send({ type: "end" });
  }
}
