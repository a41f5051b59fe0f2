// Small tools that hand the visitor an address or a file.

import { button, element } from "../helpers/dom.js";
import { explaining, notice } from "../stage/notices.js";
import { addressOf, ask } from "../source/index.js";
import { listen, page, word } from "../stage/state.js";
import { forThisTab } from "../storage/database.js";
import { downloadButton } from "./downloads.js";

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

/** @type {(address: {url: string, onlyHere: boolean}, words: Link) => HTMLElement[]} */
const opening = ({ url, onlyHere }, words) => [
  ...(onlyHere ? [notice(words.onlyHere)] : []),
  element("a", { href: url, target: "_blank", class: "lab-link" }, words.open),
];

/** @type {Tool<{query: string}>} */
export const classLink = (root, { query, words }, { signal }) =>
  void explaining(root, async () => {
    const body = JSON.stringify(addressOf(`quiz?${query}`));
    const address = await ask("present/share", {}, { body, signal });
    // One click selects the address. A keyboard cannot, but it can copy a link.
    const shown = element("div", { class: "lab-class-link" }, address.url);
    root.append(shown, ...opening(address, words));
  });

let embedded = "/playground?rounds=3";

/** @type {Tool<{}>} */
export function embed(root, { words }) {
  const [link, menu] = [element("input", { type: "text", value: embedded }), element("select")];
  const choice = element("label", { class: "lab-field", hidden: "" }, words.figure, menu);
  const outcome = element("div", { class: "lab-feedback" });
  root.append(element("label", { class: "lab-field" }, words.link, link), choice, outcome);
  let asking = new AbortController();

  /** @param {string} figure If empty, the one that the link names. */
  function write(figure) {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const body = JSON.stringify([addressOf(""), (embedded = link.value), figure]);
    choice.hidden = !figure;
    explaining(outcome, async () => {
      const found = await ask("present/embed", { lang: page.language }, { body, signal });
      const options = Object.entries(found.figures).map(([name, title]) => new Option(title, name));
      menu.replaceChildren(...options);
      [menu.value, choice.hidden] = [found.figure, options.length < 2];
      outcome.replaceChildren(...copyable(words.code, found.code), ...opening(found, words));
    });
  }
  link.onchange = () => write("");
  link.onpaste = () => setTimeout(() => write(""));
  menu.onchange = () => write(menu.value);
  write("");
}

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
