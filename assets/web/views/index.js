import { arithmetic } from "./arithmetic.js";
import { chart } from "./chart.js";
import { colours } from "./colours.js";
import { editor } from "../editor/editor.js";
import { graph } from "./graph.js";
import { grids } from "./grids.js";
import { jumps } from "./jumps.js";
import { matrix } from "./matrix.js";
import { bag, cards } from "./neighbourhoods.js";
import { plot } from "./plot.js";
import { reach } from "./reach.js";
import { badge, note } from "./remarks.js";
import { scatter } from "./scatter.js";
import { scores } from "./scores.js";
import { WORKBENCH } from "../workbench/views.js";

/** @type {Record<string, ViewFactory<any>>} */
export const VIEWS = {
  arithmetic,
  badge,
  bag,
  cards,
  chart,
  colours,
  editor,
  graph,
  grids,
  jumps,
  matrix,
  note,
  plot,
  reach,
  scatter,
  scores,
  ...WORKBENCH,
};
