// The workbench's views. The static site has no workbench, and takes site/no-workbench.js.

import { exercises } from "./exercises.js";
import { form } from "./form.js";
import { results } from "./results.js";

export const WORKBENCH = { exercises, "bench-form": form, "bench-results": results };
