// The progress view: mastery by topic, what to read next, and the progress file.

import { element, fileChooser } from "../helpers/dom.js";
import { explained, explaining, notice } from "../stage/notices.js";
import { addressOf, ask } from "../source/index.js";
import { page } from "../stage/state.js";
import { addAttempts, progressText } from "../storage/progress.js";
import { backupButton, forgetsSoon, storageWarning } from "./card.js";

/**
 * @returns {Promise<{counts: [string, number][], next: [string, string] | null, due: string[],
 *   topics: {title: string, share: number, details: string}[]}>}
 */
export const standing = async () =>
  ask("quiz/overview", { lang: page.language }, { body: await progressText() });

/** @type {Tool<{cardWords: Link}>} */
export function overview(root, { words, cardWords }) {
  const [summary, outcome] = [element("div", { "aria-busy": "true" }), element("div")];
  const chooser = fileChooser(words.import, async (body) => {
    try {
      await addAttempts(
        (await ask("quiz/attempts-in", { lang: page.language }, { body })).attempts,
      );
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
      const { counts, topics, next } = await standing();
      const figures = counts.map(([name, count]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, `${count}`)),
      );
      const bars = topics.map(({ title, share, details }) =>
        element(
          "label",
          { class: "lab-mastery" },
          element("span", {}, element("b", {}, title), ` · ${details}`),
          element("progress", { value: share }),
        ),
      );
      summary.replaceChildren(...storageWarning(cardWords), element("dl", {}, ...figures), ...bars);
      if (!next) return;
      const href = addressOf(`${next[0]}?lang=${page.language}`);
      summary.append(element("a", { href, class: "lab-link" }, `${next[1]} →`));
    });
    summary.ariaBusy = "false";
  }
  show();
}
