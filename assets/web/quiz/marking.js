// For teachers: the class's results, from files or from pasted text, marked and summed up.

import { button, element, fileChooser, filled, saveFile } from "../helpers/dom.js";
import { explained, explaining, notice } from "../stage/notices.js";
import { ask } from "../source/index.js";
import { page } from "../stage/state.js";

/**
 * @typedef {{rows: string[][], warnings: string[], mistakes: string[],
 *   files: Record<string, string>}} Report
 */

/** @type {File[]} They outlast a change of language, which marks them again. */
let handed = [];
let pasted = 0;

/** @param {string} text Such as a chat, with other words between the results. */
function resultsIn(text) {
  const results = text.split(/(?=\{\s*"format")/).filter((part) => part.includes('"format"'));
  const trimmed = results.map((part) => part.slice(0, part.lastIndexOf("}") + 1) || part);
  return trimmed.length ? trimmed : [text];
}

/** @type {Tool<{mostFiles: number, headings: string[]}>} */
export function marking(root, { mostFiles, headings, words }, { signal }) {
  const [problems, outcome] = [element("div"), element("div", { class: "lab-feedback" })];
  const bar = element("progress", { hidden: "", "aria-label": words.choose });
  const box = element("textarea", { rows: 3, spellcheck: "false" });
  const markPasted = button(words.markPasted, () => {
    if (!box.value.trim()) return;
    const name = () => filled(words.pasted, { number: ++pasted });
    if (add(resultsIn(box.value).map((text) => new File([text], name())))) box.value = "";
  });
  const chooser = fileChooser(words.choose, (...files) => add(files), { multiple: "" });
  root.append(
    element("div", { class: "lab-buttons" }, chooser),
    element("label", { class: "lab-field" }, words.paste, box),
    element("div", { class: "lab-buttons" }, markPasted),
    ...[bar, problems, outcome],
  );
  root.ondragover = (event) => event.preventDefault();
  root.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    add([...event.dataTransfer.files]);
  };

  /** @type {(action: string, body: BodyInit) => Promise<any>} */
  const send = (action, body) => ask(`quiz/${action}`, { lang: page.language }, { body, signal });
  /** @type {object[]} */
  let scripts = [];
  let work = Promise.resolve();

  /** @param {File[]} files */
  function add(files) {
    if (handed.length + files.length > mostFiles) {
      problems.replaceChildren(notice(words.tooMany));
      return false;
    }
    handed.push(...files);
    work = work.then(() => explaining(problems, () => mark(files)));
    return true;
  }

  /** @param {File[]} files */
  async function mark(files) {
    problems.replaceChildren();
    for (const [i, file] of files.entries()) {
      [bar.hidden, bar.value] = [false, i / files.length];
      try {
        // A file that has gone from the disk must fail here, and not look like a lost server.
        scripts.push({ ...(await send("mark", await file.arrayBuffer())), file: file.name });
      } catch (error) {
        signal.throwIfAborted();
        handed = handed.filter((other) => other !== file);
        problems.append(notice(`${file.name} — ${explained(error)}`));
      }
    }
    bar.hidden = true;
    if (scripts.length) show(await send("report", JSON.stringify({ scripts })));
  }

  /** @param {Report} report */
  function show({ rows, warnings, mistakes, files }) {
    const lines = rows.map(([name, score, file, note]) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, name || "–"),
        element("td", {}, score),
        element("td", {}, file, element("strong", {}, note)),
      ),
    );
    const top = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
    const slips = element("ul", {}, ...mistakes.map((text) => element("li", {}, text)));
    const saving = Object.entries(files).map(([name, text]) =>
      button(words[name], () => saveFile(name, text)),
    );
    const clear = button(words.clear, () => {
      [handed, scripts] = [[], []];
      for (const part of [problems, outcome]) part.replaceChildren();
    });
    outcome.replaceChildren(
      ...warnings.map((text) => notice(text)),
      element("table", {}, element("thead", {}, top), element("tbody", {}, ...lines)),
      ...(mistakes.length ? [element("b", {}, words.mistakes), slips] : []),
      element("div", { class: "lab-buttons" }, ...saving, clear),
    );
  }

  add(handed.splice(0));
}
