// The static site's source. It has the exports of route.js, and reads the files beside the page.

import { element, filled } from "../helpers/dom.js";
import { decode, placeOn } from "../helpers/payload.js";
import { arrive } from "./arrival.js";
import { Refusal } from "./connection.js";
import { mark } from "./marking.js";
import { payloadAt } from "./packs.js";
import { addressOf, fetchFile, site } from "./site.js";
import { known, statesOf } from "./states.js";

/** @typedef {typeof import("./route.js")} Server */

const TOLD_MILLISECONDS = 6000;

export { addressOf };

/** @type {Server["arrivalAt"]} */
export const arrivalAt = async (slug, link) => arrive(slug, link);

/** @type {Server["pageAt"]} */
export const pageAt = () => String(document.documentElement.dataset.page);

/** @type {Server["sendGraph"]} */
export const sendGraph = () => Promise.reject(new Refusal(site.words.needsServer));

/** @type {Server["questionSeed"]} */
export async function questionSeed(kind, number) {
  const variants = (await statesOf("question")).all.filter(({ link }) => link.kind === kind);
  return Number(variants[number % variants.length].link.seed);
}

// It must not push aside the control that the visitor is at.
const told = element("div", { class: "lab-offline", role: "status" });
if (site.source === "files") document.body.append(told);
let untell = 0;

/** @type {Server["givingWay"]} */
export function givingWay(figure, link, chosen, { aloud } = { aloud: false }) {
  const states = known.get(figure);
  const differing = states?.nearest(link, chosen).differing ?? {};
  if (!aloud || !states) return differing;
  const labels = Object.keys(differing).flatMap((n) => states.index.labels[site.language][n] ?? []);
  const controls = new Intl.ListFormat(site.language).format(labels);
  told.textContent = controls && filled(site.words.gaveWay, { controls });
  clearTimeout(untell);
  untell = setTimeout(() => (told.textContent = ""), TOLD_MILLISECONDS);
  return differing;
}

/** @type {(link: Link, names: string[]) => string} */
const spelled = (link, names) =>
  names.map((name) => `${name}=${link[name].slice(0, 40)}`).join(", ");

/** @type {Server["fetchFigure"]} */
export async function fetchFigure(name, link, { ahead } = {}) {
  try {
    const states = await statesOf(name);
    const { slides } = states.index;
    const read = Object.entries(link).filter(([n]) => n !== "lang");
    const { group, place, differing } = states.nearest(Object.fromEntries(read));
    const payload = await payloadAt(group, place);
    for (const slid of slides.filter((n) => n in link && n in payload.axes)) {
      const stop = payload.axes[slid][placeOn(payload.axes[slid], link[slid])];
      if (stop !== link[slid]) differing[slid] = stop;
    }
    const names = Object.keys(differing);
    if (!names.length) return payload;
    const asked = spelled({ ...states.index.defaults, ...link }, names);
    const notices = [filled(site.words.notBuilt, { asked, shown: spelled(differing, names) })];
    const settled = { ...differing, ...payload.stage.settled };
    return { ...payload, stage: { ...payload.stage, settled, notices } };
  } catch (error) {
    if (ahead && error instanceof Refusal) return undefined;
    throw error;
  }
}

/** @type {Server["act"]} */
export async function act(action, link) {
  const [, , path] =
    site.files.find(
      ([name, needed]) =>
        action.endsWith(`/${name}`) && Object.keys(needed).every((n) => link[n] === needed[n]),
    ) ?? [];
  if (!path) throw new Refusal(site.words.needsServer);
  return fetchFile(path);
}

/** @type {Record<string, (body: string, link: Link) => unknown>} What the browser does itself. */
const ACTIONS = {
  async check(body) {
    const { kind, seed, response } = JSON.parse(body);
    const asked = /** @type {any} */ (await fetchFigure("question", { kind, seed: String(seed) }));
    return mark(asked.stage.key, response, site.words);
  },
  whereabouts: () => ({ publicUrl: site.publicUrl }),
};

/** @type {Server["ask"]} */
export async function ask(action, link, options) {
  const own = ACTIONS[action.split("/")[1]];
  if (!own) return decode(await act(action, link)).stage;
  const body = options?.body ?? "";
  return own(typeof body === "string" ? body : await new Response(body).text(), link);
}
