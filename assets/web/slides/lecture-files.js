// Every lecture file that the teacher has loaded. The one in use is also under the key "lecture".

import { kept, keptDocument } from "../storage/database.js";

const keptFiles = keptDocument({
  format: "gcn-lab-lecture-files",
  version: 1,
  files: /** @type {{text: string, kept: number}[]} */ ([]),
});

/** @param {string} text */
const shelve = (text) =>
  keptFiles(({ files }) => ({
    files: files.some((file) => file.text === text)
      ? files
      : [{ text, kept: Date.now() }, ...files],
  }));

/** @param {string} text It becomes the lecture in use, once the last is safe. */
export async function keepFile(text) {
  const last = await kept("lecture");
  if (last) await shelve(last);
  await shelve(text);
  await kept("lecture", () => text);
}

export async function earlierFiles() {
  const inUse = await kept("lecture");
  return (await keptFiles()).files.filter(({ text }) => text !== inUse);
}

/** @param {string} text */
export const removeFile = (text) =>
  keptFiles(({ files }) => ({ files: files.filter((file) => file.text !== text) }));
