// The progress view: mastery by topic, what to read next, and the progress file.

import { element, fileChooser, filled } from "../helpers/dom.js";
import { explained, explaining, notice } from "../stage/notices.js";
import { addressOf } from "../source/index.js";
import { page } from "../stage/state.js";
import { addAttempts, loggedAttempts } from "../storage/progress.js";
import { backupButton, forgetsSoon, storageWarning } from "./card.js";
import { attemptsIn } from "./progress-file.js";
import { standing } from "./schedule.js";

/** @type {Tool<{topics: import("./schedule.js").Topic[], cardWords: Link}>} */
export function overview(root, { topics, words, cardWords }) {
  const [summary, outcome] = [element("div", { "aria-busy": "true" }), element("div")];
  const chooser = fileChooser(words.import, async (file) => {
    try {
      await addAttempts(await attemptsIn(file, words));
      outcome.replaceChildren(notice(words.added, "good"));
      show();
    } catch (error) {
      outcome.replaceChildren(notice(`${explained(error)} ${words.unchanged}`));
    }
  });
  root.append(
    summary,
    ...(forgetsSoon() ? [notice(cardWords.safari, "plain")] : []),
    element("div", { class: "lab-buttons" }, backupButton(cardWords), chooser),
    outcome,
  );

  async function show() {
    await explaining(summary, async () => {
      const attempts = await loggedAttempts();
      const { due, mastery, toRead } = await standing(attempts, topics);
      /** @type {[string, number][]} */
      const counts = [
        [words.tried, attempts.filter(({ first }) => first).length],
        [words.solved, attempts.filter(({ right }) => right).length],
        [words.due, due.length],
      ];
      const figures = counts.map(([name, count]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, `${count}`)),
      );
      const bars = mastery.map(({ title, share, seen, kinds }) => {
        const tried = filled(words.seen, { seen, count: kinds.length });
        const details = ` · ${Math.round(100 * share)}% · ${tried}`;
        return element(
          "label",
          { class: "lab-mastery" },
          element("span", {}, element("b", {}, title), details),
          element("progress", { value: share }),
        );
      });
      summary.replaceChildren(...storageWarning(cardWords), element("dl", {}, ...figures), ...bars);
      if (!toRead) return;
      const href = addressOf(`${toRead.slug}?lang=${page.language}`);
      const label = filled(words.readNext, { title: toRead.title });
      summary.append(element("a", { href, class: "lab-link" }, `${label} →`));
    });
    summary.ariaBusy = "false";
  }
  show();
}
