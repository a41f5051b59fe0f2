// The log of quiz attempts. It only grows, so tabs cannot undo each other.

import { keptDocument } from "./database.js";

/**
 * @typedef {{id: string, time: number, kind: string, seed: number, right: boolean,
 *   first: boolean}} Attempt
 */

const log = keptDocument({
  format: "gcn-lab-progress",
  version: 1,
  attempts: /** @type {Attempt[]} */ ([]),
});

/** An earlier release imported seeds that JavaScript cannot hold. They name no question. */
export const loggedAttempts = async () =>
  (await log()).attempts.filter(({ seed }) => Number.isSafeInteger(seed));

export const progressText = async () =>
  JSON.stringify({ ...(await log()), attempts: await loggedAttempts() });

export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16)).join("");

/** @param {Attempt[]} added Those that the log already has are passed over. */
export const addAttempts = (added) =>
  log(({ attempts }) => ({
    attempts: [...new Map([...attempts, ...added, ...attempts].map((a) => [a.id, a])).values()],
  }));

/** @type {(kind: string, seed: number, right: boolean, id?: string) => Promise<unknown>} */
export const record = (kind, seed, right, id = newId()) =>
  log(({ attempts }) => {
    if (attempts.some((other) => other.id === id)) return {};
    const first = !attempts.some((other) => other.kind === kind && other.seed === seed);
    const time = Math.floor(Date.now() / 1000);
    return { attempts: [...attempts, { id, time, kind, seed, right, first }] };
  });
