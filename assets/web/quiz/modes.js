// Each mode of the quiz keeps its own paper. So a look at another mode does not change a class's
// test, and the teacher's page never takes over the seed of a student's link.

import { forThisTab } from "../helpers/this-tab.js";
import { changed, completions } from "../stage/state.js";

const PAPER = ["topics", "level", "count", "seed", "variants", "edition"];
const randomSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0] >>> 1);

completions.quiz = (given, { defaults, fresh }, before = given) => {
  const [mode, was] = [given, before].map((link) => link.mode ?? defaults.mode);
  const key = `paper/${mode}`;
  const own = forThisTab(key) ?? { ...fresh, seed: null, variants: null };
  let link = mode === was ? given : changed(given, own);
  if (mode === "teacher") {
    const drawn = !link.seed && { seed: randomSeed(), variants: "1" };
    link = { mode, ...fresh, ...drawn, ...link };
  }
  forThisTab(key, Object.fromEntries(PAPER.map((name) => [name, link[name] ?? null])));
  return link;
};
