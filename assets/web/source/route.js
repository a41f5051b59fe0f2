// The client of gcn_lab/server/routes.py. A request waits for a server that is away.

import { BUILD, ROOT } from "../helpers/addresses.js";
import { pageData } from "../helpers/page-data.js";
import { decode } from "../helpers/payload.js";
import { fetchWhole, noteAway, persist, Refusal } from "./connection.js";
import { renew } from "./renewal.js";
import { TAB_HEADER } from "./tab.js";

/**
 * @typedef {import("../storage/own-graph.js").OwnGraph} OwnGraph
 * @typedef {object} Options
 * @property {OwnGraph} [graph]
 * @property {AbortSignal} [signal]
 * @property {BodyInit} [body]
 * @property {boolean} [ahead] Nobody is waiting for it.
 * @property {boolean} [once] It is not safe to repeat.
 */

const [NOT_NOW, UNKNOWN_GRAPH, OTHER_BUILD] = [204, 409, 410];
const GUESS_MILLISECONDS = 15_000;
const MOST_FIGURES = 80;
let restUntil = 0; // a busy server asks a page to fetch nothing ahead for a while

/** @param {string} path The page's slug at it. */
export const pageAt = (path) => path.slice(ROOT.pathname.length).replaceAll("/", "") || "home";

/** @param {string} link A page's slug, and perhaps a query. */
export const addressOf = (link) => new URL(link.replace(/^home(?=\?|$)/, ""), ROOT).href;

/** @type {(kind: string, number: number) => Promise<number>} */
export const questionSeed = async (_kind, number) => number % 2 ** 31;

/**
 * The only states that a figure has, once they are known. A server has every state.
 * @type {(figure: string, whenKnown: () => void) => import("./states.js").States | undefined}
 */
export const builtStates = () => undefined;

/** @type {(path: string, link: Link, graph?: OwnGraph) => URL} */
function address(path, link, graph) {
  const url = new URL(path, ROOT);
  url.search = String(
    new URLSearchParams({ ...link, build: BUILD, ...(graph && { own: String(graph.digest) }) }),
  );
  url.searchParams.sort();
  return url;
}

/**
 * @param {string} path
 * @param {Link} link
 * @param {RequestInit & Options} options
 * @returns {Promise<{bytes: ArrayBuffer, lasting: boolean} | undefined>} Nothing for "not now".
 */
async function request(path, link, { graph, ahead, once, signal, ...init }) {
  if (ahead && performance.now() < restUntil) return undefined;
  init.headers = { ...TAB_HEADER, ...(ahead && { "X-Ahead": "1" }) };
  if (ahead) init.priority = "low";
  /** @param {AbortSignal} signal */
  const attempt = (signal) => fetchWhole(address(path, link, graph), { ...init, signal });
  for (;;) {
    const found = await (ahead ? guess(attempt, signal) : persist(attempt, { signal, once }));
    if (!found) return undefined;
    const { reply, bytes } = found;
    const lasting = Boolean(reply.headers.get("Cache-Control")?.includes("immutable"));
    if (!lasting) noteAway(false); // a lasting reply may be the browser's own copy
    if (reply.status === OTHER_BUILD) return renew();
    if (reply.status === NOT_NOW) {
      restUntil = performance.now() + 1000 * Number(reply.headers.get("Retry-After"));
      return undefined;
    }
    if (reply.ok) return { bytes, lasting };
    if (reply.status === UNKNOWN_GRAPH && graph) await sendGraph(graph);
    else throw new Refusal(reply.status < 500 ? new TextDecoder().decode(bytes) : "");
  }
}

/**
 * One short try, so that a lost guess does not hold up the next.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} attempt
 * @param {AbortSignal} [signal]
 */
function guess(attempt, signal) {
  const life = new AbortController();
  signal?.addEventListener("abort", () => life.abort());
  const overdue = setTimeout(() => life.abort(), GUESS_MILLISECONDS);
  return attempt(life.signal).finally(() => clearTimeout(overdue));
}

/** @param {OwnGraph} graph It gets its digest, and its other forms. */
export async function sendGraph(graph) {
  Object.assign(graph, await ask("your-graph/take-file", {}, { body: graph.text }));
}

/** @type {Map<string, Payload>} The most recently used come last. */
const figures = new Map();

/**
 * @param {string} name
 * @param {Link} link
 * @param {Options} options With `ahead`, the server may have no time for it.
 */
export async function fetchFigure(name, link, options = {}) {
  const path = `figure/${name}`;
  const key = address(path, link, options.graph).href;
  let payload = figures.get(key);
  if (!payload) {
    const reply = await request(path, link, options);
    payload = reply && decode(reply.bytes);
    if (!payload || !reply?.lasting) return payload;
  }
  figures.delete(key);
  figures.set(key, payload);
  if (figures.size > MOST_FIGURES) figures.delete([...figures.keys()][0]);
  return payload;
}

/** @type {(action: string, link: Link, options?: Options) => Promise<ArrayBuffer>} */
export async function act(action, link, options) {
  const reply = await request(`action/${action}`, link, { ...options, method: "POST" });
  return /** @type {ArrayBuffer} */ (reply?.bytes);
}

/** @type {(action: string, link: Link, options?: Options) => Promise<any>} */
export const ask = async (action, link, options) => decode(await act(action, link, options)).stage;

/**
 * The page itself came with the server's reading of its first link.
 * @type {(slug: string, link: Link, graph?: OwnGraph) => Promise<import("../stage/state.js").Arrival>}
 */
export async function arrivalAt(slug, link, graph) {
  const first = !graph && pageData.arrival;
  delete pageData.arrival;
  const locale = document.documentElement.lang;
  return first || ask(`${slug}/arrive`, { ...link, locale }, { graph });
}
