// A page of the static site: its figures, its notices and its menus.

import { Figure } from "../stage/figure.js";
import { pageNotices } from "../stage/notices.js";
import { Scope } from "../stage/scope.js";
import { arrived, listen, page } from "../stage/state.js";
import { goToSection } from "../text/parts.js";
import "./paper.js";

/** @type {Map<Element, Figure>} */
const figures = new Map();

/** A figure lives only while the part of the page that holds it is shown. */
function mountFigures() {
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("lab-figure")
  )) {
    const isShown = !place.closest("lab-when:not([shown])");
    if (isShown && !figures.has(place)) {
      figures.set(place, new Figure(place, new Scope(String(place.getAttribute("name")))));
    } else if (!isShown) {
      figures.get(place)?.remove();
      figures.delete(place);
    }
  }
}

function keepSettingsAcrossLanguages() {
  const query = String(new URLSearchParams(page.link));
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("a[hreflang]")
  )) {
    if (link.search.slice(1) !== query) link.search = query;
  }
}

const menus = /** @type {NodeListOf<HTMLDetailsElement>} */ (
  document.querySelectorAll(".site-menu")
);
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => {
    for (const menu of menus)
      if (!(target instanceof Node && menu.contains(target))) menu.open = false;
  });
}
for (const menu of menus) {
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
}
matchMedia("(prefers-color-scheme: dark)").onchange = () =>
  dispatchEvent(new Event("lab-restyled"));

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
main.prepend(pageNotices);
const { hash } = location;
arrived().then(() => {
  goToSection(hash);
  new MutationObserver(mountFigures).observe(main, { subtree: true, attributeFilter: ["shown"] });
  mountFigures();
  listen(keepSettingsAcrossLanguages);
  keepSettingsAcrossLanguages();
});
