// The tests that were started in this browser, which several students may share.
// A tab shows only those that it started, or whose student's name was typed into it.

import { ROOT } from "../helpers/addresses.js";
import { forThisTab, howLoaded } from "../helpers/this-tab.js";
import { keptDocument } from "../storage/database.js";

/**
 * @typedef {{topics: string[], level: number, count: number, seed: number, variants: boolean,
 *   edition: number}} Paper
 * @typedef {object} Desk One sitting of a paper. A deleted one has no questions, but still counts.
 * @property {string} id
 * @property {Paper} paper
 * @property {string} name
 * @property {number} sitting
 * @property {import("./card.js").Named[]} questions
 * @property {string[][]} responses
 * @property {number} at One past the last question, once it is handed in.
 */

/** @param {Hall} tests Version 1 had one desk for each paper. */
function upgraded(tests) {
  if (tests.version !== 1) return tests;
  const desks = tests.desks.map((desk) => {
    const paper = { ...desk.paper, edition: desk.paper.edition ?? 1 };
    return { ...desk, paper, sitting: 1 };
  });
  return { ...tests, version: 2, desks };
}

/** @typedef {{format: string, version: number, desks: Desk[]}} Hall The latest desk comes first. */

/** @type {(change?: (old: Hall) => Partial<Hall>) => Promise<Hall>} */
const hall = keptDocument({ format: "gcn-lab-tests", version: 2, desks: [] }, upgraded);

/** @type {(paper: Paper) => Link} */
export const linkOf = ({ topics, level, count, seed, variants, edition }) => ({
  topics: topics.join(".") || "all",
  level: String(level),
  count: String(count),
  seed: String(seed),
  ...(variants && { variants: "1" }),
  edition: String(edition),
});

/** @param {Paper} paper */
const codeOf = (paper) => String(new URLSearchParams(linkOf(paper)));

/** @param {string} name Spellings that get the same numbers are one student. */
const folded = (name) =>
  name.normalize("NFKC").toLowerCase().toUpperCase().trim().replace(/\s+/g, " ");

/** @type {(desk: Desk, paper: Paper) => boolean} */
export const isOf = (desk, paper) => codeOf(desk.paper) === codeOf(paper);

/** @type {(desks: Desk[], name: string, paper?: Paper) => Desk[]} */
const ofStudent = (desks, name, paper) =>
  desks.filter((desk) => folded(desk.name) === folded(name) && (!paper || isOf(desk, paper)));

/** @param {Desk} desk */
const isWhole = ({ questions }) => questions.length > 0;

/** @param {Desk} desk */
export const isHandedIn = ({ at, questions }) => at >= questions.length;

/** @type {(name: string, paper?: Paper) => Promise<Desk[]>} */
export const desksOf = async (name, paper) =>
  ofStudent((await hall()).desks, name, paper).filter(isWhole);

/** @type {(name: string, paper: Paper) => Promise<number>} */
export const nextSitting = async (name, paper) =>
  ofStudent((await hall()).desks, name, paper).length + 1;

/** @param {Desk} desk If another tab has just begun that sitting, it gives that tab's desk. */
export async function added(desk) {
  const among = (/** @type {Desk[]} */ desks) =>
    ofStudent(desks, desk.name, desk.paper).find(({ sitting }) => sitting === desk.sitting);
  const now = await hall(({ desks }) => (among(desks) ? {} : { desks: [desk, ...desks] }));
  return among(now.desks);
}

/** @type {(id?: string, change?: (desk: Desk) => Partial<Desk>) => Promise<Desk | undefined>} */
export async function deskAt(id, change) {
  const edited = (/** @type {Desk} */ desk) =>
    desk.id === id ? { ...desk, ...change?.(desk) } : desk;
  const { desks } = await (change ? hall((old) => ({ desks: old.desks.map(edited) })) : hall());
  return desks.filter(isWhole).find((desk) => desk.id === id);
}

/** @param {Desk} desk */
export const erase = ({ id }) => deskAt(id, () => ({ questions: [], responses: [] }));

/** @param {Paper} paper */
export const seatedAt = (paper) => deskAt(forThisTab("seats")?.[codeOf(paper)]);

/** @param {Desk} [desk] With none, the tab forgets whose tests it showed. */
export const seat = (desk) =>
  forThisTab("seats", desk ? { ...forThisTab("seats"), [codeOf(desk.paper)]: desk.id } : {});

// A link that is opened from outside may be the next student's. A reload or Back is not.
if (howLoaded === "navigate" && !document.referrer.startsWith(ROOT.href)) seat();
