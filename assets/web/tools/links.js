// Small tools that hand the visitor an address or a file.

import { button, element } from "../helpers/dom.js";
import { explaining, notice } from "../stage/notices.js";
import { addressOf } from "../source/index.js";
import { listen, word } from "../stage/state.js";
import { forThisTab } from "../helpers/this-tab.js";
import { downloadButton } from "./downloads.js";
import { handedOut } from "./handing-out.js";

/** @type {(label: string, text: string) => HTMLElement[]} */
export function copyable(label, text) {
  const [box, said] = [
    element("textarea", { readonly: "", rows: 3 }, text),
    element("span", { role: "status" }),
  ];
  const copy = button(word("copy"), () => {
    box.select();
    box.setSelectionRange(0, text.length); // iOS selects nothing without this
    // A classroom's http:// address has no clipboard API.
    said.textContent = word(document.execCommand("copy") ? "copied" : "copyByHand");
  });
  return [
    element("label", { class: "lab-field" }, label, box),
    element("div", { class: "lab-buttons" }, copy, said),
  ];
}

/** @type {(address: import("./handing-out.js").Address, words: Link) => HTMLElement[]} */
export const opening = ({ url, onlyHere }, words) => [
  ...(onlyHere ? [notice(words.onlyHere)] : []),
  element("a", { href: url, target: "_blank", class: "lab-link" }, words.open),
];

/** @type {Tool<{query: string}>} */
export const classLink = (root, { query, words }, { signal }) =>
  void explaining(root, async () => {
    const address = await handedOut(`quiz?${query}`, signal);
    // One click selects the address. A keyboard cannot, but it can copy a link.
    const shown = element("div", { class: "lab-class-link" }, address.url);
    root.append(shown, ...opening(address, words));
  });

/** @type {Tool<{files: Record<string, string>}>} */
export function files(root, spec, { scope }) {
  const problems = element("div");
  const buttons = Object.entries(spec.files).map(([file, label]) =>
    downloadButton(label, { action: file, file, scope, problems }),
  );
  root.append(element("div", { class: "lab-buttons" }, ...buttons), problems);
}

/** @type {Tool<{label: string, back: string}>} From a stage alone to its page, in the same state. */
export function wayIn(root, { label, back }, { scope, signal }) {
  const link = element("a", { target: "_blank", class: "lab-link" }, label);
  const follow = () => link.setAttribute("href", addressOf(scope.source.page + location.search));
  for (const type of ["pointerdown", "focus"]) link.addEventListener(type, follow);
  listen(follow, signal);
  follow();
  root.append(link);
  const href = forThisTab("voting"); // a student came here from a room
  if (href) root.append(element("a", { href, class: "lab-back-to-vote" }, back));
}
