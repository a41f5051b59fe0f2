// The components of gcn_lab/shell/browser.py, and all else that listens to Streamlit.

import { buildControl } from "../stage/controls.js";
import { element } from "../stage/dom.js";
import { Figure } from "../stage/figure.js";
import { pageNotices } from "../stage/notices.js";
import { Scope } from "../stage/scope.js";
import { noteAway } from "../stage/server.js";
import { arrived, listen, page } from "../stage/state.js";
import { readTheme } from "../stage/theme.js";
import { goToSection } from "../text/parts.js";
import { relabel } from "./menu.js";

/**
 * @typedef {{data: Uint8Array, parentElement: HTMLElement,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 * @typedef {{page: string, shown: Link}} Frame
 */

const CONNECTION = "data-test-connection-state";

const styled = Promise.all(
  ["../lab.css", "frame.css"].map(
    (name) =>
      new Promise((resolve) => {
        const href = new URL(name, import.meta.url).href;
        const sheet = element("link", { rel: "stylesheet", href });
        sheet.onload = sheet.onerror = resolve;
        document.getElementById("root")?.before(sheet); // after Streamlit's own, to win ties
      }),
  ),
);
let wantedSection = location.hash;
arrived();

/** @param {Uint8Array} bytes */
const fromJson = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** @type {WeakMap<HTMLElement, string>} */
const texts = new WeakMap();

/** @param {Component} component */
export async function prose({ data, parentElement }) {
  await styled;
  const html = fromJson(data);
  if (texts.get(parentElement) === html) return;
  texts.set(parentElement, html);
  const text =
    parentElement.querySelector(":scope > .lab-text") ?? element("div", { class: "lab-text" });
  text.innerHTML = html;
  parentElement.append(text);
  if (!text.firstElementChild?.classList.contains(wantedSection.slice(1))) return;
  goToSection(wantedSection);
  wantedSection = "";
}

// A link in the text turns the page as Forward does, without starting Streamlit afresh.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-turns]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!(link instanceof HTMLAnchorElement) || !isPlain) return;
  event.preventDefault();
  if (link.pathname === location.pathname) return; // a double tap
  wantedSection = link.hash;
  history.pushState(null, "", link.pathname + link.search);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
});

/** @type {WeakMap<HTMLElement, Figure>} */
const figures = new WeakMap();

/** @param {Component} component */
export async function figure({ data, parentElement }) {
  await Promise.all([arrived(), styled]);
  const [name, old] = [fromJson(data), figures.get(parentElement)];
  if (parentElement.isConnected && (old?.scope.name !== name || !old?.scope.isHere)) {
    old?.remove();
    figures.set(parentElement, new Figure(parentElement, new Scope(name)));
  }
  // Streamlit also calls this when it mounts the component again, and the figure must then stay.
  return () =>
    setTimeout(() => {
      if (parentElement.isConnected) return;
      figures.get(parentElement)?.remove();
      figures.delete(parentElement);
    });
}

const languages = element("div", { class: "lab lab-language" });
/** @type {import("../stage/controls.js").Control | undefined} */
let menu;
let correct = () => {};

/** @param {Component} component */
export async function frame({ data, parentElement, setStateValue }) {
  await Promise.all([arrived(), styled]);
  /** @type {Frame} */
  const { page: slug, shown } = fromJson(data);
  let told = JSON.stringify(shown);
  correct = () => {
    if (slug !== page.slug) return;
    const scope = new Scope("");
    const wanted = Object.fromEntries(Object.keys(shown).map((name) => [name, scope.value(name)]));
    if (told !== (told = JSON.stringify(wanted))) setStateValue("told", wanted);
  };
  if (languages.parentElement !== parentElement) parentElement.append(languages, pageNotices);
  readTheme(languages);
  follow();
  relabel();
}

// Its theme tells the styles whether the whole page is dark.
addEventListener("lab-restyled", () => readTheme(languages));

let menuFor = "";

function follow() {
  if (menuFor !== page.slug) {
    menu = buildControl(page.languages, new Scope(""));
    languages.replaceChildren(menu.root);
    menuFor = page.slug;
  }
  const label = menu?.root.querySelector("span");
  if (label && label.textContent !== page.languages.label) label.textContent = page.languages.label;
  menu?.refresh();
  correct();
}
listen(follow);

// Streamlit gives components no event for a lost connection, or for a change of theme.
let wasConnected = false;
new MutationObserver(([{ target }]) => {
  const app = /** @type {Element} */ (target);
  const connected = app.getAttribute(CONNECTION) === "CONNECTED";
  if (connected && !wasConnected) themes.observe(app, { attributeFilter: ["class"] });
  if ((wasConnected ||= connected)) noteAway(!connected);
}).observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });
const themes = new MutationObserver(() => dispatchEvent(new Event("lab-restyled")));
