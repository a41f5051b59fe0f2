// The entry of a page that shows a teacher's own Streamlit script under the lab's header.
// From one such page to another Streamlit turns, so that they share their session state.

import { plainClickOn, turnTo } from "./links.js";
import "../header/menus.js";

addEventListener("click", (event) => {
  const link = plainClickOn(event, "a[data-script]");
  if (!link) return;
  event.preventDefault();
  if (link.pathname !== location.pathname) turnTo(link);
});

// A script can also turn the page itself, so the menu follows each of Streamlit's runs.
new MutationObserver(() => {
  for (const link of document.querySelectorAll("a")) {
    if (!link.matches("[data-script]")) continue;
    if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}).observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
