// The component of gcn_lab/shell/browser.py, and all else that listens to Streamlit.

import { buildControl } from "../stage/controls.js";
import { element, setText } from "../stage/dom.js";
import { pageNotices } from "../stage/notices.js";
import { Scope } from "../stage/scope.js";
import { noteAway } from "../stage/server.js";
import { isDragging } from "../stage/sight.js";
import { arrived, listen, page } from "../stage/state.js";
import { readTheme } from "../stage/theme.js";
import { goToSection } from "../text/parts.js";
import { relabel } from "./menu.js";

/**
 * @typedef {{data: Uint8Array, parentElement: HTMLElement,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 * @typedef {{slug: string, language: string, html: string}} Contents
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

const TEXTS = ":scope > .lab-prose, :scope > lab-when > .lab-prose";
const languages = element("div", { class: "lab lab-language" });
const article = element("div", { class: "lab-page" }, pageNotices);
/** @type {import("../stage/controls.js").Control | undefined} */
let menu;
/** @type {Contents | undefined} */
let shown;
/** @type {{contents: Contents, told: string, component: Component} | undefined} */
let sent;

/** @param {Component} component */
export async function show(component) {
  /** @type {Contents} */
  const contents = JSON.parse(new TextDecoder().decode(component.data));
  await Promise.all([arrived(), styled]);
  if (!component.parentElement.isConnected) return;
  sent = { contents, told: contents.language, component };
  follow();
  followTheme();
  relabel();
}

function follow() {
  if (sent?.contents.slug !== page.slug) return;
  const { contents, component } = sent;
  if (contents.slug !== shown?.slug) open(contents);
  else if (contents.html !== shown.html) translate(contents);
  shown = contents;
  if (article.parentElement !== component.parentElement) {
    component.parentElement.append(languages, article);
  }
  if (wantedSection) goToSection(wantedSection);
  wantedSection = "";
  const label = menu?.root.querySelector("span");
  if (label) setText(label, String(page.languages.label));
  menu?.refresh();
  if (sent.told !== page.language) component.setStateValue("language", (sent.told = page.language));
}
listen(follow);

/** @param {Contents} contents */
function open({ slug, html }) {
  article.dataset.of = slug;
  article.innerHTML = html;
  article.prepend(pageNotices);
  menu = buildControl(page.languages, new Scope(""));
  languages.replaceChildren(menu.root);
}

/** @param {Contents} contents The figures stay, with whatever has been typed into them. */
function translate({ html }) {
  const texts = Object.assign(element("div"), { innerHTML: html }).querySelectorAll(TEXTS);
  article.querySelectorAll(TEXTS).forEach((old, i) => old.replaceWith(texts[i]));
}

function followTheme() {
  document.documentElement.classList.toggle("lab-at-night", readTheme(languages).dark);
}
addEventListener("lab-restyled", followTheme);

// React would look through the page for a handler on every move of a drag.
for (const type of ["pointermove", "mousemove"]) {
  addEventListener(type, (event) => isDragging() && event.stopPropagation(), true);
}

// Streamlit gives components no event for a lost connection, or for a change of theme.
let wasConnected = false;
new MutationObserver(([{ target }]) => {
  const app = /** @type {Element} */ (target);
  const connected = app.getAttribute(CONNECTION) === "CONNECTED";
  if (connected && !wasConnected) themes.observe(app, { attributeFilter: ["class"] });
  if ((wasConnected ||= connected)) noteAway(!connected);
}).observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });
const themes = new MutationObserver(() => dispatchEvent(new Event("lab-restyled")));
