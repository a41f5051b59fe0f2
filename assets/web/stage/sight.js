// Whether a slider is being dragged, and whether anybody can see a stage.

const { classList } = document.documentElement;
export const isDragging = () => classList.contains("lab-dragging");

/** @param {boolean} held */
const hold = (held) => classList.toggle("lab-dragging", held);

addEventListener(
  "pointerdown",
  ({ target, button }) =>
    hold(!button && target instanceof Element && target.matches("[type=range]")),
  true,
);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => hold(false), true);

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
