// Which lessons the student has read to their end, and which they opened last.

import { keptDocument } from "./database.js";

export const reading = keptDocument({
  format: "gcn-lab-reading",
  version: 1,
  read: /** @type {string[]} */ ([]),
  last: "",
});

export const lessonsRead = async () => (await reading()).read;
