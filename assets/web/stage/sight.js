// Whether a slider is being dragged, and whether anybody can see a stage.

const { classList } = document.documentElement;
let isHeld = false;
export const isDragging = () => isHeld;

for (const type of ["pointerdown", "pointerup", "pointercancel", "blur"]) {
  const note = (/** @type {Event} */ { target }) => {
    if (type === "blur" && target !== window) return;
    isHeld =
      type === "pointerdown" && target instanceof HTMLInputElement && target.type === "range";
    classList.toggle("lab-dragging", isHeld);
  };
  addEventListener(type, note, true);
}

export class Sight {
  near = true;

  /**
   * @param {HTMLElement} root
   * @param {() => void} approached
   */
  constructor(root, approached) {
    const approach = new IntersectionObserver((seen) => {
      this.near = seen[seen.length - 1].isIntersecting;
      root.classList.toggle("lab-far", !this.near);
      if (this.near) approached();
    }, /** @type {IntersectionObserverInit} */ ({ scrollMargin: "200px" }));
    approach.observe(root);
  }
}
