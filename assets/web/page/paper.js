// Printing. It waits for nothing, so all that it shows must be drawn beforehand.

const PAPER_PIXELS = 680;
const OPENING_MILLISECONDS = 3000;

const drawFarCharts = () => dispatchEvent(new Event("lab-draw-all"));
setTimeout(drawFarCharts, OPENING_MILLISECONDS);

addEventListener("beforeprint", () => {
  drawFarCharts();
  // A picture cannot be drawn again for the paper's width, so it is scaled to that.
  for (const stage of document.querySelectorAll("lab-figure > * > .lab-stage")) {
    const { style, offsetWidth } = /** @type {HTMLElement} */ (stage);
    style.setProperty("--drawn-width", `${offsetWidth}px`);
    style.setProperty("--to-paper", String(Math.min(1, PAPER_PIXELS / offsetWidth)));
  }
  const shut = document.querySelectorAll(".lab-deeper details:not([open])");
  for (const section of shut) section.setAttribute("open", "");
  const shutAgain = () => shut.forEach((section) => section.removeAttribute("open"));
  addEventListener("afterprint", shutAgain, { once: true });
});
