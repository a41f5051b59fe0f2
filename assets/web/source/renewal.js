// A tab that outlives its build of the lab. Its script must draw nothing of the new one.

import { BUILD } from "../helpers/addresses.js";
import { fetchWhole, noteTrouble } from "./connection.js";

const KEY = "gcn-lab/reloaded-from";
const LOOK_MILLISECONDS = 10_000;

/** The path of the page that holds typed text or a file, which a reload might lose. */
let filledIn = "";
let isRenewing = false;
/** @type {(() => Promise<boolean>)[]} Each says whether all that it holds has been stored. */
export const keepers = [];

for (const type of ["input", "drop"]) {
  /** @param {Event} event */
  const note = ({ target }) => {
    const isBox = target instanceof Element && target.matches("textarea, [type=text], [type=file]");
    if (isBox || type === "drop") filledIn = location.pathname;
  };
  addEventListener(type, note, true);
}

/** Only once for each build, since a cache may give the same page again. */
function mayReload() {
  if (filledIn === location.pathname) return false;
  try {
    if (sessionStorage.getItem(KEY) === BUILD) return false;
    sessionStorage.setItem(KEY, BUILD);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Promise<never>} Reloads the page if that loses nothing, and else asks the visitor to. */
export async function renew() {
  const isStored = (await Promise.all(keepers.map((keeper) => keeper()))).every(Boolean);
  if (!isRenewing) {
    isRenewing = isStored && mayReload();
    if (isRenewing) location.reload();
    else noteTrouble(renew, "outdated");
  }
  return new Promise(() => {});
}

/**
 * Hosts differ in what they send for a file that is gone, so this asks for the page itself.
 * @returns {Promise<boolean>} Whether it came. If it is of another build, this tab is renewed.
 */
export async function isPageThere() {
  const signal = AbortSignal.timeout(LOOK_MILLISECONDS);
  const found = await fetchWhole(location.pathname, { cache: "no-store", signal });
  const [, build] = new TextDecoder().decode(found?.bytes).match(/\blab\/(\w+)\/\w+\.js"/) ?? [];
  return build && build !== BUILD ? renew() : Boolean(build);
}

// From the component of gcn_lab/shell/browser.py.
addEventListener("lab-outdated", (event) => {
  event.preventDefault();
  renew();
});
