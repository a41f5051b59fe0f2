// Messages on their way along the edges: a dot in the sender's shade, whose area is its weight.

import { Clock, eased, glider } from "./motion.js";
import { alike } from "../helpers/payload.js";

/**
 * @typedef {import("./places.js").Layout} Layout
 * @typedef {import("./graph.js").GraphSpec} GraphSpec
 * @typedef {(node: number) => string} Fill
 * @typedef {object} Packets Messages that a figure holds still at some point of their way.
 * @property {[number, number][]} ends Sender and receiver.
 * @property {number} along From 0 to 1.
 * @property {number[]} weights
 * @property {string[]} texts
 */

export const ARRIVAL = 0.75; // the share of a round's time that its messages travel
const FULL_SIZE = 0.8; // of a node's radius

/**
 * A node's message to itself goes out to its loop and back.
 * @param {Layout} layout
 * @param {number} sender
 * @param {number} receiver
 * @param {number} along
 * @returns {[number, number]}
 */
function placeOf({ xy, radius, away }, sender, receiver, along) {
  const out = sender === receiver ? 2.3 * radius * Math.sin(Math.PI * along) : 0;
  /** @param {number} axis */
  const at = (axis) =>
    xy[2 * sender + axis] * (1 - along) +
    xy[2 * receiver + axis] * along +
    out * (away[sender]?.[axis] ?? 0);
  return [at(0), at(1)];
}

export class Messages {
  /** @type {GraphSpec | undefined} */
  last;
  /** @type {GraphSpec | undefined} The round whose values are travelling. */
  sent;
  share = 1;

  /** @param {import("./canvas.js").Surface} surface */
  constructor(surface) {
    this.surface = surface;
    this.clock = new Clock(surface.host);
    this.glide = glider(surface.host);
  }

  /**
   * A step to the very next round sends every message.
   * @param {GraphSpec} spec
   */
  follow(spec) {
    const { last } = this;
    if (last && (spec.round !== last.round || spec.entries !== last.entries)) {
      const sameRule = alike(spec.entries, last.entries) || (spec.attends && last.attends);
      const isNext = spec.round === (last.round ?? NaN) + 1 && !!sameRule;
      this.sent = last;
      this.clock.start(isNext);
    }
    [this.last, this.share] = [spec, this.clock.share];
    if (this.share === 1) this.sent = undefined;
  }

  /** @type {(layout: Layout, place: [number, number], weight: number, fill: string) => void} */
  dot({ radius }, place, weight, fill) {
    const size = Math.max(1.2, FULL_SIZE * radius * Math.sqrt(weight));
    this.surface.disc(...place, size, { fill, stroke: this.surface.host.theme.muted, width: 0.7 });
  }

  /** @type {(layout: Layout, entries: Entries, fillOf: Fill) => void} */
  drawRound(layout, { starts, columns, values }, fillOf) {
    const [along, largest] = [eased(this.share / ARRIVAL), Math.max(1, ...values.data)];
    for (let receiver = 0; receiver < layout.count && along < 1; receiver++) {
      for (let at = starts.data[receiver]; at < starts.data[receiver + 1]; at++) {
        const [sender, weight] = [columns.data[at], values.data[at] / largest];
        if (weight)
          this.dot(layout, placeOf(layout, sender, receiver, along), weight, fillOf(sender));
      }
    }
  }

  /**
   * @type {(layout: Layout, packets: Packets, fillOf: Fill) => () => void}
   * @returns What writes their texts, once the nodes are drawn.
   */
  drawPackets(layout, { ends, along, weights, texts }, fillOf) {
    const [now, ...sizes] = this.glide([along, ...weights], ends, [0, ...weights]);
    const places = ends.map(([sender, receiver]) => placeOf(layout, sender, receiver, now));
    places.forEach((place, i) => this.dot(layout, place, sizes[i], fillOf(ends[i][0])));
    const { ink, paper } = this.surface.host.theme;
    const style = { colour: ink, halo: paper, size: 14, bold: true };
    return () =>
      places.forEach(([x, y], i) => {
        const side = y > layout.xy[2 * ends[i][1] + 1] + 1 ? 1 : -1;
        this.surface.text(texts[i], x, y + side * (layout.radius + 7), style);
      });
  }
}
