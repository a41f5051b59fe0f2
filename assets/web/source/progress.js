// What a log of attempts says, as in gcn_lab/quiz/progress.py and overview.py.

import { library } from "./libraries.js";
import { filled } from "../helpers/dom.js";
import { Refusal } from "./connection.js";
import { site } from "./site.js";

/**
 * @typedef {import("../storage/progress.js").Attempt} Attempt
 * @typedef {{state: {stability: number}, time: number, right: boolean}} Memory Of one kind.
 */

const DAY = 86_400;
const LATEST_TIME = 2 ** 33;
const FIELDS = "first:boolean,id:string,kind:string,right:boolean,seed:number,time:number";

/** @param {any} entry */
function isAttempt(entry) {
  const fields = Object.entries(entry ?? {}).map(([name, value]) => `${name}:${typeof value}`);
  if (String(fields.sort()) !== FIELDS) return false;
  return (
    [entry.time, entry.seed].every(Number.isSafeInteger) &&
    entry.time >= 0 &&
    entry.time < LATEST_TIME
  );
}

/** @type {(text: string) => Attempt[]} */
export function attemptsIn(text) {
  const { words } = site.quiz;
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Refusal(words.cutOff);
  }
  if (file?.format !== "gcn-lab-progress") throw new Refusal(words.notProgress);
  const version = String(file.version).slice(0, 20);
  if (file.version !== 1) throw new Refusal(filled(words.version, { version }));
  const entries = Array.isArray(file.attempts) ? file.attempts : [null];
  const number = entries.findIndex((/** @type {unknown} */ entry) => !isAttempt(entry)) + 1;
  if (number) throw new Refusal(filled(words.damaged, { number }));
  return entries;
}

/** @type {(text: string, now: number) => Promise<object>} `now` is in seconds since 1970. */
export async function overview(text, now) {
  const [{ topics, mastered, words }, attempts] = [site.quiz, attemptsIn(text)];
  const { fsrs, Rating } = await library("ts-fsrs");
  const scheduler = fsrs({ enable_fuzz: false });
  /** @type {(from: number, to: number) => number} */
  const days = (from, to) => Math.max(0, Math.floor((to - from) / DAY));

  /** @type {Map<string, Memory>} */
  const known = new Map();
  for (const { kind, time, right, first } of [...attempts].sort((a, b) => a.time - b.time)) {
    if (!first || !topics.some(({ kinds }) => kinds.includes(kind))) continue;
    const [last, rating] = [known.get(kind), right ? Rating.Good : Rating.Again];
    const state = scheduler.next_state(last?.state ?? null, days(last?.time ?? time, time), rating);
    known.set(kind, { state, time, right });
  }
  const due = [...known]
    .filter(
      ([, m]) => !m.right || m.time + DAY * scheduler.next_interval(m.state.stability, 0) <= now,
    )
    .sort(([, a], [, b]) => a.time - b.time)
    .map(([kind]) => kind);

  /** @param {Memory} memory */
  const strength = ({ right, time, state }) =>
    right ? scheduler.forgetting_curve(days(time, now), state.stability) : 0;
  const standings = topics.map(({ slug, title, kinds }) => {
    const tried = kinds.flatMap((kind) => known.get(kind) ?? []);
    const share = tried.reduce((total, memory) => total + strength(memory), 0) / kinds.length;
    const seen = filled(words.seen, { seen: tried.length, count: kinds.length });
    const missed = tried.some(({ right }) => !right);
    return { slug, title, share, missed, details: `${Math.round(100 * share)}% · ${seen}` };
  });
  const next = standings.find((one) => one.missed) ?? standings.find((one) => one.share < mastered);
  return {
    counts: [
      [words.tried, attempts.filter(({ first }) => first).length],
      [words.solved, attempts.filter(({ right }) => right).length],
      [words.due, due.length],
    ],
    topics: standings.map(({ title, share, details }) => ({ title, share, details })),
    next: next ? [next.slug, filled(words.readNext, { title: next.title })] : null,
    due,
  };
}
