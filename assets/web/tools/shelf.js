// Under the drawing: the name of the student's graph, and the way back to earlier ones.

import { ONE_NODE, textOf } from "../editor/sketch.js";
import { destructiveButton } from "../helpers/destructive.js";
import { button, element, filled } from "../helpers/dom.js";
import { notice } from "../stage/notices.js";
import { commit, page, word } from "../stage/state.js";
import * as own from "../storage/own-graph.js";

/** @type {(text: string, name: string) => void} */
export function bringGraph(text, name) {
  own.keepGraph(text, name, { isEdit: false });
  forgetNodes();
}

function forgetNodes() {
  const names = [...page.source.nodes, ...(page.link.features === "own" ? ["features"] : [])];
  commit(Object.fromEntries(names.map((name) => [name, null])), { quietly: true });
}

/** @type {Tool<{tooLarge: string}>} */
export function shelf(root, { tooLarge, words }, { signal }) {
  const name = element("input", { type: "text", maxlength: 60, autocomplete: "off" });
  name.oninput = () => own.renameGraph(name.value.trim());
  const naming = element(
    "label",
    { class: "lab-control" },
    element("span", { class: "lab-label" }, words.name),
    name,
  );
  const openKept = button(words.openKept, () => {
    own.openKeptGraph();
    forgetNodes();
  });
  const linked = element("div", { class: "lab-buttons" }, notice(words.linked, "plain"), openKept);
  const start = button(words.new, () => bringGraph(textOf(ONE_NODE), word("drawing")));
  const list = element("ul");
  const earlier = element("section", {}, element("h2", {}, words.earlier), list);
  const tools = element(
    "div",
    { class: "lab-buttons" },
    naming,
    ...(tooLarge ? [start, tooLarge] : []),
  );
  root.append(linked, tools, earlier);

  /** @param {import("../storage/own-graph.js").Earlier} graph */
  function entry({ text, name, time, nodes, edges }) {
    name ||= word("drawing");
    const when = new Date(time).toLocaleString(page.language, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    /** @param {string} key */
    const label = (key) => ({ "aria-label": filled(words[key], { name }) });
    const remove = () => confirm(filled(words.reallyRemove, { name })) && own.removeEarlier(text);
    return element(
      "li",
      {},
      element("b", {}, name),
      element("span", {}, `${filled(words.counts, { nodes, edges })} · ${when}`),
      destructiveButton(words.bringBack, () => bringGraph(text, name), label("bringBackNamed")),
      destructiveButton(words.remove, remove, label("removeNamed")),
    );
  }

  /** @type {unknown} */
  let listedFor;
  async function follow() {
    const graph = own.shownGraph();
    linked.hidden = !own.hidesKeptGraph();
    naming.hidden = !graph || own.isLinked();
    if (document.activeElement !== name) name.value = graph?.name ?? "";
    if (listedFor === (listedFor = own.shelvings)) return;
    const { graphs } = await own.shelf();
    earlier.hidden = !graphs.length;
    list.replaceChildren(...graphs.map(entry));
  }
  earlier.hidden = true;
  own.graphChanges.addEventListener("change", follow, { signal });
  follow();
}
