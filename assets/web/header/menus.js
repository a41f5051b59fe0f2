// The header's menus close by themselves, and the choice of a language is remembered.

import { ROOT } from "../helpers/addresses.js";

const COOKIE = "gcn_lab_language"; // gcn_lab/shell/served.py and site/front.js read it
const YEAR_SECONDS = 365 * 86_400;

const openMenus = () =>
  /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".site-menu[open]"));

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => {
    for (const menu of openMenus()) menu.open = target instanceof Node && menu.contains(target);
  });
}

addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});

addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest(".site-menu a");
  if (!(link instanceof HTMLAnchorElement)) return;
  for (const menu of openMenus()) menu.open = false;
  if (!link.hreflang) return;
  document.cookie = `${COOKIE}=${link.hreflang}; path=${ROOT.pathname}; max-age=${YEAR_SECONDS}`;
});
