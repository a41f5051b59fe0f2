// A test: one question at a time with no feedback, then a review and a result file.
// Every keystroke goes to the browser's storage, so a reload or a restart loses nothing.

import { button, element, filled, saveFile } from "../helpers/dom.js";
import { explaining, notice } from "../stage/notices.js";
import { ask } from "../source/index.js";
import { keptDocument } from "../storage/database.js";
import { newId, record } from "../storage/progress.js";
import { copyable } from "../tools/links.js";
import * as card from "./card.js";

/**
 * @typedef {object} Desk A test that has been started.
 * @property {string} id
 * @property {Record<string, unknown>} paper
 * @property {string} name
 * @property {card.Named[]} questions
 * @property {string[][]} responses
 * @property {number} at One past the last question, once it is handed in.
 */

const MOST_DESKS = 20;
const hall = keptDocument({
  format: "gcn-lab-tests",
  version: 1,
  desks: /** @type {Desk[]} */ ([]),
});

/** @param {Desk} desk */
const isHandedIn = ({ at, questions }) => at >= questions.length;

/** @type {Tool<{paper: Desk["paper"], longestName: number, cardWords: Link}>} */
export function exam(root, { paper, longestName, cardWords, words }, { scope, signal }) {
  const form = element("form", {
    class: "lab-quiz-card",
    "data-place": "test",
    "aria-busy": "true",
  });
  const trouble = element("div", { class: "lab-feedback" });
  root.append(form);
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());
  const link = { ...scope.seenIn(), lang: scope.value("lang") };

  /** @param {Desk} desk */
  const isThis = (desk) =>
    Object.entries({ edition: 1, ...desk.paper }).every(
      ([key, value]) => String(value) === String(paper[key]),
    );

  /** @param {(desk?: Desk) => Desk | undefined} [change] */
  async function stored(change) {
    const { desks } = await hall(
      change &&
        ((old) => {
          const others = old.desks.filter((desk) => !isThis(desk));
          return {
            desks: [change(old.desks.find(isThis)) ?? [], ...others].flat().slice(0, MOST_DESKS),
          };
        }),
    );
    return desks.find(isThis);
  }

  /** @param {(desk: Desk) => Partial<Desk>} change Another tab may have handed it in meanwhile. */
  const write = (change) =>
    stored((desk) => (!desk || isHandedIn(desk) ? desk : { ...desk, ...change(desk) }));

  /** @param {() => Promise<unknown>} work It is the only thing that the form does until it ends. */
  async function only(work) {
    if (form.ariaBusy === "true" && form.firstChild) return;
    form.ariaBusy = "true";
    trouble.replaceChildren();
    await explaining(trouble, work);
    if (!trouble.isConnected) form.append(trouble);
    form.ariaBusy = "false";
  }

  /** @param {() => Promise<unknown>} work */
  function onSubmit(work) {
    form.onsubmit = (event) => {
      event.preventDefault();
      only(work);
    };
  }

  /** @param {Desk} [desk] */
  async function show(desk) {
    const shown = desk ? (isHandedIn(desk) ? desk.questions : [desk.questions[desk.at]]) : [];
    const asked = await Promise.all(shown.map((named) => card.fetchQuestion(named, signal)));
    const marks = desk && isHandedIn(desk) && (await hand(desk));
    signal.throwIfAborted();
    life.abort();
    life = new AbortController();
    trouble.replaceChildren();
    if (!desk) begin();
    else if (marks) review(desk, asked, marks);
    else put(desk, asked[0]);
    form.append(trouble, ...card.storageWarning(cardWords));
  }

  /** @param {Desk} [desk] */
  async function turn(desk) {
    card.forgetPicks();
    await show(desk);
    card.settle(form);
    /** @type {HTMLElement | null} */ (form.querySelector("input, canvas, button"))?.focus();
  }

  function begin() {
    const name = element("input", { type: "text", maxlength: longestName, autocomplete: "name" });
    form.replaceChildren(
      element("p", { class: "lab-prompt-text" }, words.about),
      element("div", { class: "lab-boxes" }, element("label", {}, words.name, name)),
      element(
        "div",
        { class: "lab-buttons" },
        element("button", { class: "lab-primary" }, words.start),
      ),
    );
    onSubmit(async () => {
      const typed = name.value.trim();
      const { questions } = await ask("quiz/deal", link, { body: JSON.stringify(typed), signal });
      const desk = {
        id: newId(),
        paper,
        name: typed,
        questions,
        responses: questions.map(() => []),
        at: 0,
      };
      await turn(await stored((begun) => begun ?? desk));
    });
  }

  /** @param {number} at */
  const goTo = async (at) => turn(await write(() => ({ at })));

  /** The focus goes to the way back, so that one more Enter hands in nothing. */
  async function handInOrAsk() {
    const responses = (await stored())?.responses ?? [];
    const open = responses.flatMap((response, i) => (response.length ? [] : [i + 1]));
    if (!open.length) return goTo(responses.length);
    const back = button(filled(words.goTo, { number: open[0] }), () =>
      only(() => goTo(open[0] - 1)),
    );
    const anyway = button(words.anyway, () => only(() => goTo(responses.length)));
    trouble.append(
      notice(filled(words.unanswered, { numbers: open.join(", ") })),
      element("div", { class: "lab-buttons" }, back, anyway),
    );
    return back.focus();
  }

  /** @type {(desk: Desk, asked: card.Asked) => void} */
  function put({ at, questions, responses }, asked) {
    /** @type {card.Sheet} */
    const sheet = {
      response: responses[at],
      save: (typed) =>
        write((desk) => ({
          responses: desk.responses.map((old, i) =>
            i !== at ? old : card.isBlank(typed) ? [] : typed,
          ),
        })),
    };
    const kicker = filled(words.place, { number: at + 1, count: questions.length });
    const column = card.pose(form, asked, { kicker, sheet, words: cardWords, signal: life.signal });

    /** @param {number} by */
    async function move(by) {
      const blank = card.isBlank(sheet.response);
      if (blank && form.matches(".lab-settling")) return; // Enter was pressed twice
      const { unreadable } = blank
        ? { unreadable: "" }
        : await card.check(questions[at], sheet.response, true);
      if (unreadable) trouble.append(notice(unreadable, "plain"));
      else if (at + by < questions.length) await goTo(at + by);
      else await handInOrAsk();
    }
    const onward = element(
      "button",
      { class: "lab-primary" },
      at + 1 < questions.length ? words.next : words.handIn,
    );
    const back = button(words.back, () => only(() => move(-1)));
    back.disabled = !at;
    column.append(element("div", { class: "lab-buttons" }, onward, back));
    onSubmit(() => move(1));
  }

  /** @type {(desk: Desk) => Promise<{heading: string, file: string, marks: card.Marked[]}>} */
  async function hand({ id, name, questions, responses }) {
    const result = await ask("quiz/review", link, {
      body: JSON.stringify([name, responses]),
      signal,
    });
    for (const [i, named] of questions.entries()) {
      await record(...named, result.marks[i].right, `${id}-${i}`);
    }
    return result;
  }

  /** @type {(desk: Desk, asked: card.Asked[], result: Awaited<ReturnType<typeof hand>>) => void} */
  function review({ id, name, responses }, asked, { heading, file, marks }) {
    const parts = ["gcn-lab-result", ...(name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])];
    const fileName = `${[...parts.join("-")].slice(0, 60).join("")}-${id.slice(-4)}.json`;
    const save = button(words.save, () => saveFile(fileName, file), {
      class: "lab-primary",
    });
    const again = button(words.retake, () => only(async () => turn(await stored(() => undefined))));
    const text = element("div", { class: "lab-feedback" }, ...copyable(words.asText, file));
    const asText = card.folded(words.noDownload, text);
    asText.open = navigator.userAgent.includes("MicroMessenger"); // WeChat
    form.replaceChildren(
      element("h2", {}, heading),
      element("div", { class: "lab-buttons" }, save, again),
      asText,
    );
    marks.forEach((marked, i) => {
      const [{ question }, response] = [asked[i].stage, responses[i]];
      const box = element("div", { class: "lab-feedback" });
      const title = card.worded(question.title).textContent;
      const entry = card.folded(`${marked.right ? "✓" : "✗"} ${i + 1} · ${title}`, box);
      entry.open = !marked.right;
      form.append(entry);
      card.pose(box, asked[i], { sheet: { response }, words: cardWords, signal: life.signal });
      const [before, after] = words.answered.split("{response}");
      const given = response.length
        ? [before, card.spelled(asked[i], response), after]
        : [words.skipped];
      box.append(
        element("div", { class: "lab-given" }, ...given),
        ...card.feedback(marked, cardWords),
      );
    });
    form.append(...card.safariWarning(cardWords));
  }

  only(async () => show(await stored()));
}
