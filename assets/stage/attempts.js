// Hands a quiz attempt to the browser in the run that marked it. It shows nothing.

import { keepBookmark } from "./connection.js";
import { fromJson } from "./payload.js";
import { syncProgress } from "./progress.js";
import { ready } from "./state.js";

/** @param {Component<Uint8Array>} component */
export async function mount(component) {
  /** @type {import("./state.js").ServerState["progress"]} */
  const data = fromJson(component.data);
  await ready;
  syncProgress(data);
  keepBookmark(data.bookmark);
}
