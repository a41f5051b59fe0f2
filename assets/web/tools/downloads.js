// The folded section at the end of a page. Each file is fetched with the settings on screen.

import { button, element, filled, saveFile, setText } from "../helpers/dom.js";
import { setLinkedText } from "../stage/full-lab.js";
import { explaining } from "../stage/notices.js";
import { Scope } from "../stage/scope.js";
import { act, ask } from "../source/index.js";
import { listen, page } from "../stage/state.js";
import { shownGraph } from "../storage/own-graph.js";

/**
 * @param {string} label
 * @param {{action: string, file: string, scope: Scope, problems: HTMLElement}} options
 */
export const downloadButton = (label, { action, file, scope, problems }) =>
  button(label, () =>
    explaining(problems, async () => {
      problems.replaceChildren();
      saveFile(file, await act(`${scope.source.page}/${action}`, ...(await scope.forAction())));
    }),
  );

/** @type {Tool<{}>} */
export function downloads(root, { words }, { signal }) {
  const [scope, problems, limits] = [
    new Scope(page.source.exported),
    element("div"),
    element("small"),
  ];
  const stem = `gcn_lab_${page.slug.replaceAll("-", "_")}`;
  /** @type {Record<string, HTMLButtonElement>} */
  const buttons = {};
  /** @type {(action: string, file: string) => HTMLButtonElement} */
  const offer = (action, file) =>
    (buttons[action] = downloadButton(words[action] ?? "", { action, file, scope, problems }));
  const [csv, latex] = [offer("csv", "matrix.csv"), offer("latex", "matrix.tex")];
  const code = [
    offer("script", `${stem}.py`),
    offer("pyg", `${stem}_pyg.py`),
    offer("notebook", `${stem}.ipynb`),
  ];
  const files = element(
    "div",
    { hidden: "" },
    element("p", {}, words.code),
    element("div", { class: "lab-buttons" }, ...code),
    element("p", {}, words.data),
    element("div", { class: "lab-buttons" }, offer("graph", "graph.json"), csv, latex),
    limits,
  );
  const folder = element("details", {}, element("summary", {}, words.heading), problems, files);

  /** @type {Record<string, string>} The matrix's name at each round. */
  let symbols = {};
  let askedFor = "";
  /** @type {string[] | undefined} In the static site, where it depends on the round too. */
  let absent;
  async function follow() {
    if (!folder.open || !scope.isHere) return;
    const matrix = symbols[scope.value("rounds")] ?? "S";
    setText(csv, filled(words.matrix, { matrix, format: "CSV" }));
    setText(latex, filled(words.matrix, { matrix, format: "LaTeX" }));
    const wish = JSON.stringify([
      { ...scope.seenIn(), rounds: absent ? scope.value("rounds") : "" },
      shownGraph()?.digest,
      page.missing,
    ]);
    if (askedFor === (askedFor = wish)) return;
    await explaining(problems, async () => {
      const offered = await ask(`${page.slug}/offer`, ...(await scope.forAction()));
      if (askedFor !== wish) return;
      [symbols, absent, files.hidden] = [offered.symbols, offered.absent, false];
      for (const kind in buttons) buttons[kind].disabled = absent?.includes(kind) ?? false;
      latex.disabled = !offered.latex;
      problems.replaceChildren();
      setLinkedText(limits, offered.limits);
      follow();
    });
  }
  folder.ontoggle = follow;
  listen(follow, signal);
  root.append(element("lab-kept", { name: `${page.slug}/downloads` }, folder));
}
