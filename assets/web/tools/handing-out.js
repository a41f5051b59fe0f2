// Every address that is meant for somebody else is made here, and so is its QR code.

import { ROOT } from "../helpers/addresses.js";
import { addressOf, ask } from "../source/index.js";
import { library } from "../source/libraries.js";

/**
 * @typedef {{publicUrl?: string | null, roomHost?: string | null}} Whereabouts
 * @typedef {{url: string, onlyHere: boolean}} Address `onlyHere`: no other machine can open it.
 */

const THIS_MACHINE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const QUIET_ZONE = 4; // the blank modules that a reader needs around a code
const LONGEST_IN_A_CODE = 2900;

/** @type {(root: string, whereabouts: Whereabouts) => Address} The lab's root, for others. */
export function rootForOthers(root, { publicUrl, roomHost }) {
  const url = new URL(publicUrl || root);
  if (roomHost && THIS_MACHINE.test(url.hostname)) url.hostname = roomHost;
  return { url: url.href, onlyHere: THIS_MACHINE.test(url.hostname) };
}

/** @type {(link: string, signal?: AbortSignal) => Promise<Address>} From a slug and a query. */
export async function handedOut(link, signal) {
  const whereabouts = await ask("present/whereabouts", {}, { signal });
  const { url, onlyHere } = rootForOthers(ROOT.href, whereabouts);
  return { url: url + addressOf(link).slice(ROOT.href.length), onlyHere };
}

/** @param {string} url It gives an image's address, or nothing if `url` is too long for a code. */
export async function qrCode(url) {
  if (url.length > LONGEST_IN_A_CODE) return undefined;
  const { renderSVG } = await library("uqr");
  const picture = renderSVG(url, { border: QUIET_ZONE, boostEcc: true });
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}
