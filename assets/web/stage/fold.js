// The controls that wait behind "More settings". They come out if a link has set any of them.

import { forThisTab } from "../helpers/this-tab.js";
import { button, element, setAttribute, setText } from "../helpers/dom.js";
import { word } from "./state.js";

export class Fold {
  bar = element("div", { class: "lab-controls lab-folded" });
  button = button("", () => this.show(forThisTab(this.key, this.bar.hidden)), {
    class: "lab-fold",
  });

  /** @param {import("./scope.js").Scope} scope */
  constructor(scope) {
    this.scope = scope;
    this.key = `fold/${scope.name}`;
    this.bar.hidden = true;
  }

  /** @param {ControlSpec[]} controls */
  follow(controls) {
    if (!controls.length) return;
    const { scope } = this;
    const set = controls.filter(({ name }) => scope.value(name) !== scope.source.defaults[name]);
    setText(this.button, word("moreSettings") + (set.length ? ` (${set.length})` : ""));
    this.show(forThisTab(this.key) ?? (set.length > 0 || !this.bar.hidden));
  }

  /** @param {boolean} open */
  show(open) {
    this.bar.hidden = !open;
    setAttribute(this.button, "aria-expanded", String(open));
  }
}
