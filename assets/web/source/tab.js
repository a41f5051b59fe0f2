// By this header a proxy keeps a tab at one copy of the lab, even in a frame that gets no cookies.

import { forThisTab } from "../helpers/this-tab.js";

const number = forThisTab("number") ?? forThisTab("number", String(Math.random()).slice(2));

export const TAB_HEADER = { "X-Tab": number };
