// Reading a progress file that a student brings.

import { filled } from "../helpers/dom.js";
import { Refusal } from "../source/index.js";

const MOST_BYTES = 64 * 2 ** 20;
const LATEST_TIME = 2 ** 33; // in the year 2242
const FIELDS = "first:boolean,id:string,kind:string,right:boolean,seed:number,time:number";

/** @param {any} entry */
function isAttempt(entry) {
  const fields = Object.entries(entry ?? {}).map(([name, value]) => `${name}:${typeof value}`);
  if (String(fields.sort()) !== FIELDS) return false;
  const { time, seed } = entry;
  return [time, seed].every(Number.isSafeInteger) && time >= 0 && time < LATEST_TIME;
}

/** @type {(file: Blob) => Promise<string>} Unlike `file.text()`, it knows Notepad's UTF-16. */
const textOf = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(file);
  });

/** @type {(file: Blob, words: Link) => Promise<import("../storage/progress.js").Attempt[]>} */
export async function attemptsIn(file, words) {
  if (file.size > MOST_BYTES) throw new Refusal(words.notProgress);
  let log;
  try {
    log = JSON.parse(await textOf(file));
  } catch {
    throw new Refusal(words.cutOff);
  }
  if (log?.format !== "gcn-lab-progress") throw new Refusal(words.notProgress);
  const version = String(JSON.stringify(log.version)).slice(0, 20);
  if (log.version !== 1) throw new Refusal(filled(words.version, { version }));
  const entries = Array.isArray(log.attempts) ? log.attempts : [null];
  const number = entries.findIndex((/** @type {unknown} */ entry) => !isAttempt(entry)) + 1;
  if (number) throw new Refusal(filled(words.damaged, { number }));
  return entries;
}
