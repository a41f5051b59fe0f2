// Easing from one frame to the next. Only places, sizes and shades move: numbers never do.

import { alike } from "../helpers/payload.js";

const HURRIED_MILLISECONDS = 120; // changes closer than this are a drag or a held key
const MOST_MOVING = 2000;

/** @typedef {Float32Array | Int32Array | number[]} Numbers */

/** @param {number} share */
export const eased = (share) => {
  const inside = Math.max(0, Math.min(1, share));
  return inside * inside * (3 - 2 * inside);
};

/** How far a motion has come. It keeps its view drawing until it is over. */
export class Clock {
  started = -Infinity;
  length = 0;
  isNew = false;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {boolean} wanted Whether there is anything to move. */
  start(wanted) {
    const now = performance.now();
    const isCalm = now > this.started + HURRIED_MILLISECONDS;
    [this.started, this.length] = [now, wanted && isCalm ? this.host.timeToMove() : 0];
    this.isNew = true;
  }

  /** From 0 to 1. */
  get share() {
    const elapsed = this.isNew ? 0 : performance.now() - this.started;
    const share = this.length ? elapsed / this.length : 1;
    this.isNew = false;
    if (share < 1) this.host.redraw();
    return Math.min(1, share);
  }
}

/**
 * Follows a list of numbers, easing from the old ones to the new whenever they change.
 * It jumps when `setting` changes too, such as a picture's size, or else starts from `entrance`.
 * @param {Host} host
 * @returns {(target: Numbers, setting?: unknown, entrance?: Numbers) => Numbers}
 */
export function glider(host) {
  const clock = new Clock(host);
  /** @type {Numbers} */
  let from = [];
  /** @type {[Numbers, Numbers, unknown]} */
  let [to, now, last] = [from, from, undefined];
  return (target, setting, entrance) => {
    if (target.length > MOST_MOVING) return (to = target);
    const carriesOn = target.length === to.length && alike(setting, last);
    if (!carriesOn || !alike(target, to)) {
      from = carriesOn ? now : (entrance ?? target);
      clock.start(from !== target);
    }
    [to, last] = [target, setting];
    const share = eased(clock.share);
    if (share === 0 || share === 1) return (now = share ? target : from);
    now = new Float32Array(target.length);
    for (let i = 0; i < now.length; i++) now[i] = from[i] + (target[i] - from[i]) * share;
    return now;
  };
}
