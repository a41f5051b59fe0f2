import { arithmetic } from "./arithmetic.js";
import { chart } from "./chart.js";
import { classes } from "./classes.js";
import { colours } from "./colours.js";
import { editor } from "../editor/editor.js";
import { graph } from "./graph.js";
import { grids } from "./grids.js";
import { jumps } from "./jumps.js";
import { learned } from "./learned.js";
import { matrix } from "./matrix.js";
import { bag, cards } from "./neighbourhoods.js";
import { network } from "./network.js";
import { plot } from "./plot.js";
import { reach } from "./reach.js";
import { badge, formula, note } from "./remarks.js";
import { scales } from "./scales.js";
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
  classes,
  colours,
  editor,
  formula,
  graph,
  grids,
  jumps,
  learned,
  matrix,
  network,
  note,
  plot,
  reach,
  scales,
  scatter,
  scores,
  ...WORKBENCH,
};
