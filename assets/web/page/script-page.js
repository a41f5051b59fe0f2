// The entry of a page that shows a teacher's own Streamlit script under the lab's header.
// From one such page to another Streamlit turns, so that they share their session state.

import { plainClickOn, turnTo } from "../streamlit/links.js";
import "../header/menus.js";

addEventListener("click", (event) => {
  const link = plainClickOn(event, "a[data-script]");
  if (!link) return;
  event.preventDefault();
  if (link.pathname !== location.pathname) turnTo(link);
});

// A script can also turn the page itself, and Streamlit then sets only the title.
new MutationObserver(() => {
  for (const link of document.querySelectorAll("a")) {
    if (link.matches("[data-script]")) {
      link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
    }
  }
}).observe(/** @type {Node} */ (document.querySelector("title")), { childList: true });
