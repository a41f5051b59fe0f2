// The entry of every page, served or static.

import { pageData } from "../helpers/page-data.js";
import { pageNotices } from "../stage/notices.js";
import { arrived } from "../stage/state.js";
import { handOverToStreamlit } from "../streamlit/turning.js";
import "./views.js";
import "./tools.js";
import "../text/parts.js";
import { isReturning, openAt } from "../text/place.js";
import "../header/menus.js";
import "./links.js";
import "./paper.js";

matchMedia("(prefers-color-scheme: dark)").onchange = () =>
  dispatchEvent(new Event("lab-restyled"));

document.querySelector(".lab-page")?.prepend(pageNotices);
openAt(location.hash, isReturning());
arrived().then(() => pageData.streamlit && handOverToStreamlit(pageData.streamlit));
