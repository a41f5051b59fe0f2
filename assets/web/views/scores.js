// A few large figures, each with its name, over one line that says where they come from.

import { element, setText } from "../helpers/dom.js";

/** @type {ViewFactory<ViewSpec & {scores: [string, string][], note: string}>} */
export function scores(body) {
  const [list, footnote] = [element("div", {}), element("p", {})];
  body.append(list, footnote);
  return ({ scores, note }) => {
    const items = scores.map(([figure, name]) =>
      element("div", {}, element("b", {}, figure), element("span", { class: "lab-label" }, name)),
    );
    list.replaceChildren(...items);
    setText(footnote, note);
  };
}
