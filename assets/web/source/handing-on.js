// Addresses to hand on: a slide's QR code, and the code that embeds a figure.

import { library } from "./libraries.js";
import { element, filled } from "../helpers/dom.js";
import { Refusal } from "./connection.js";
import { addressOf, site } from "./site.js";

const QUIET_ZONE = 4; // the blank modules that a reader needs around a code
const LONGEST_IN_A_CODE = 2900;

/** @param {string} url */
export async function share(url) {
  const { renderSVG } = await library("uqr");
  const picture = url.length <= LONGEST_IN_A_CODE && renderSVG(url, { border: QUIET_ZONE });
  const code = picture ? `data:image/svg+xml,${encodeURIComponent(picture)}` : null;
  return { url, code, onlyHere: false };
}

/** @param {string} text */
const escaped = (text) => element("i", {}, text).innerHTML.replaceAll('"', "&quot;");

/** @param {[root: string, link: string, figure: string]} asked */
export function embedCode([, link, chosen]) {
  const { figures, frame, words } = site.alone;
  const [path, query] = link.trim().split("#")[0].split("?");
  const slug = path
    .toLowerCase()
    .replace(/\/*(index\.html)?$/, "")
    .split("/")
    .at(-1);
  const parameters = new URLSearchParams(query);
  const offered = Object.keys(figures).filter((name) =>
    [figures[name].page, "stage"].includes(String(slug)),
  );
  const named = chosen || parameters.get("figure");
  const figure = offered.find((name) => name === named) ?? offered[0];
  if (!figure) throw new Refusal(filled(words.notALink, { link: link.slice(0, 40) }));
  parameters.set("figure", figure);
  const url = addressOf(`stage?${parameters}`);
  const { page, title } = figures[figure];
  const beside = Object.entries(figures).filter(([, other]) => other.page === page);
  return {
    figures: Object.fromEntries(beside.map(([name, other]) => [name, `${other.title} (${name})`])),
    figure,
    code: filled(frame, { url: escaped(url), title: escaped(`GCN Lab: ${title}`) }),
    url,
    onlyHere: false,
  };
}
