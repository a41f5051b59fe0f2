// A Plotly chart that holds still, under a cursor that follows the slider.

import { element, setAttribute } from "../helpers/dom.js";
import { plotly } from "../source/libraries.js";
import { plotSheets } from "./tables/series.js";
import { colourNamed } from "../helpers/theme.js";

/** @typedef {ViewSpec & {figure: {data: any[], layout: any}, cursor: number | null}} PlotSpec */

const FINE = 2; // the cursor's pixels to one of the page's

/**
 * Plotly reads tags, entities and TeX in whatever it draws, and a tag can name another host.
 * @param {string} text
 */
const literal = (text) => text.replace(/[<>&$]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * Every string reaches Plotly through here, so none of them is markup.
 * @param {PlotSpec["figure"]} figure
 * @param {Host["theme"]} theme
 * @param {HTMLElement} box
 */
function styled(figure, theme, box) {
  const { data, layout } = JSON.parse(JSON.stringify(figure), (key, value) => {
    if (typeof value !== "string") return value;
    return /color/.test(key) ? colourNamed(value, theme) : literal(value);
  });
  const axis = {
    gridcolor: theme.grid,
    zerolinecolor: theme.edge,
    fixedrange: true,
    automargin: true,
    title: { standoff: 6, font: { size: 12 } },
  };
  const look = {
    font: { family: '"Source Sans", sans-serif', size: 12, color: theme.muted },
    paper_bgcolor: theme.paper,
    plot_bgcolor: theme.paper,
    colorway: theme.series,
    margin: { l: 10, r: 12, t: 10, b: 10 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", font: { color: theme.ink } },
    hoverlabel: { namelength: -1 }, // a name that is cut short may end in half an entity
    dragmode: false,
    xaxis: axis,
    yaxis: axis,
  };
  const size = { width: box.clientWidth, height: box.clientHeight };
  return { data, layout: { template: { layout: look }, ...size, ...layout } };
}

/**
 * A click on a legend's entry hides its line. Plotly gives the keyboard no way to do that.
 * @param {HTMLElement} chart
 */
function openLegendToKeys(chart) {
  for (const entry of /** @type {NodeListOf<SVGElement>} */ (chart.querySelectorAll(".traces"))) {
    entry.setAttribute("role", "button");
    entry.setAttribute("aria-pressed", String(entry.style.opacity !== "0.5"));
    entry.tabIndex = 0;
    entry.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      for (const type of ["mousedown", "mouseup"]) {
        entry.querySelector(".legendtoggle")?.dispatchEvent(new MouseEvent(type));
      }
    };
  }
  // The table says what the ticks and the lines do. Read out, they are only loose numbers.
  chart.querySelector(".main-svg")?.setAttribute("aria-hidden", "true");
}

/** @type {ViewFactory<PlotSpec>} */
export function plot(body, host) {
  /** @type {HTMLElement & {_fullLayout?: any, on?: Function, removeAllListeners?: Function}} */
  const chart = element("div", { class: "lab-plotly", role: "group" });
  // One row of pixels, stretched. Moving an element would have the page's layers rebuilt.
  const cursor = element("canvas", { class: "lab-cursor", height: 1, "aria-hidden": "true" });
  const pen = /** @type {CanvasRenderingContext2D} */ (cursor.getContext("2d"));
  body.classList.add("lab-picture");
  body.append(chart, cursor);
  /** @type {PlotSpec} */
  let spec;
  /** @type {unknown[]} */
  let drawnFor = [];
  let [near, width, height] = [false, 0, 0];

  const approach = new IntersectionObserver((seen) => {
    near = seen[seen.length - 1].isIntersecting;
    host.redraw();
  }, /** @type {IntersectionObserverInit} */ ({ scrollMargin: "200px" }));
  const resize = new ResizeObserver(() => {
    [width, height] = [body.clientWidth, body.clientHeight];
    host.redraw();
  });
  const drawAnyway = () => {
    near = true;
    host.redraw();
  };
  addEventListener("lab-draw-all", drawAnyway);
  approach.observe(body);
  resize.observe(body);
  host.whenRemoved(() => {
    removeEventListener("lab-draw-all", drawAnyway);
    approach.disconnect();
    resize.disconnect();
    if (drawnFor.length) plotly().then((Plotly) => Plotly.purge(chart));
  });

  function placeCursor() {
    const { xaxis } = chart._fullLayout ?? {};
    const x = xaxis && spec.cursor !== null ? xaxis.d2p(spec.cursor) : NaN;
    cursor.toggleAttribute("hidden", !(x >= -1 && x <= xaxis._length + 1));
    if (cursor.hidden) return;
    pen.clearRect(0, 0, cursor.width, 1);
    pen.fillStyle = host.theme.highlight;
    pen.fillRect(FINE * (xaxis._offset + x - 0.75), 0, FINE * 1.5, 1);
  }

  return (frame) => {
    spec = frame;
    host.tabulate(() => plotSheets(spec));
    setAttribute(chart, "aria-label", spec.title ?? "");
    const needs = [spec.figure, host.theme, width, height];
    if (near && width && needs.some((need, i) => need !== drawnFor[i])) {
      drawnFor = needs;
      // Plotly is large, so it is fetched only when a chart is near.
      plotly().then(async (Plotly) => {
        if (!chart.isConnected) return;
        const { data, layout } = styled(spec.figure, host.theme, body);
        // Resizing in place can leave the legend where the old margins had it.
        const { width: across, height: down } = chart._fullLayout ?? layout;
        if (across !== layout.width || down !== layout.height) Plotly.purge(chart);
        await Plotly.react(chart, data, layout, { displayModeBar: false });
        chart.removeAllListeners?.("plotly_restyle");
        chart.on?.("plotly_restyle", () => openLegendToKeys(chart));
        openLegendToKeys(chart);
        const { _offset: top, _length: tall } = chart._fullLayout.yaxis;
        cursor.width = FINE * layout.width;
        Object.assign(cursor.style, { top: `${top}px`, height: `${tall}px` });
        placeCursor();
      });
    }
    placeCursor();
  };
}
