// A page of the static site: its notices and its menus.

import { pageNotices } from "../stage/notices.js";
import { arrived, listen, page } from "../stage/state.js";
import { goToSection } from "../text/parts.js";
import "./paper.js";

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

document.querySelector("main")?.prepend(pageNotices);
const { hash } = location;
arrived().then(() => {
  goToSection(hash);
  listen(keepSettingsAcrossLanguages);
  keepSettingsAcrossLanguages();
});
