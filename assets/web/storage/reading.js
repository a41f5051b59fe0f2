// Which lessons the student has read to their end, and where they were last.

import { keptDocument } from "./database.js";

export const reading = keptDocument({
  format: "gcn-lab-reading",
  version: 1,
  read: /** @type {string[]} */ ([]),
  last: "",
  section: "", // of the last lesson
});

export const lessonsRead = async () => (await reading()).read;
