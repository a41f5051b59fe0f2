// The lectures on offer: the ready ones, and the teacher's own, which their browser keeps.

import { button, element, fileChooser, saveFile } from "../helpers/dom.js";
import { explaining, notice, tell } from "../stage/notices.js";
import { act, ask } from "../source/index.js";
import { commit, page } from "../stage/state.js";
import { canKeep, kept } from "../storage/database.js";
import { Slide } from "./slide.js";
import { marked } from "./words.js";

/** @typedef {import("./parts.js").Lecture} Lecture */

/** @type {(body: BodyInit) => Promise<{text: string, lecture: Lecture}>} */
const read = (body) => ask("present/read-own", { lang: page.language }, { body });

async function keptLecture() {
  const text = await kept("lecture");
  return text ? read(`\ufeff${text}`) : undefined; // the mark spares the reader a guess
}

/**
 * @param {string} name
 * @param {Pick<Lecture, "title" | "length" | "objectives">} lecture
 * @param {Link} words
 * @param {() => BlobPart | Promise<BlobPart>} file
 */
function card(name, { title, length, objectives }, words, file) {
  const start = button(words.start, () => commit({ lecture: name }), { class: "lab-primary" });
  const save = button(words.file, async () => saveFile(`lecture-${name}.txt`, await file()));
  return element(
    "section",
    { class: "lab-lecture", "data-lecture": name },
    marked("h3", title),
    element("small", {}, length),
    element("ul", {}, ...objectives.map((text) => marked("li", text))),
    element("div", { class: "lab-buttons" }, start, save),
  );
}

/** @type {Tool<{cards: Record<string, Lecture>}>} */
export function readyLectures(root, { cards, words }) {
  for (const [lecture, about] of Object.entries(cards)) {
    const file = () => act("present/lecture-file", { lecture, lang: page.language });
    root.append(card(lecture, about, words, file));
  }
}

/** @type {Tool<{}>} */
export function ownLecture(root, { words }) {
  const [problems, place] = [element("div"), element("div")];
  /** @param {Awaited<ReturnType<typeof keptLecture>>} own */
  function show(own) {
    if (own) place.replaceChildren(card("own", own.lecture, words, () => own.text));
    problems.replaceChildren(...(canKeep("lecture") ? [] : [notice(words.cannotKeep)]));
  }
  const chooser = fileChooser(words.load, (file) =>
    explaining(problems, async () => {
      const own = await read(file);
      await kept("lecture", () => own.text);
      show(own);
    }),
  );
  root.append(element("div", { class: "lab-buttons" }, chooser), problems, place);
  explaining(problems, async () => show(await keptLecture()));
}

/** @type {Tool<{lecture?: Lecture, missing: string}>} */
export const slides = (root, { lecture, missing }, { signal }) =>
  void explaining(root, async () => {
    const own = lecture ? undefined : await keptLecture();
    lecture ??= own && { ...own.lecture, text: own.text };
    signal.throwIfAborted();
    if (lecture) return new Slide(root, lecture, signal);
    commit({ lecture: null, step: null, reveal: null }, { quietly: true });
    return tell(missing);
  });
