// Paints the shapes of pictures/shapes.py as SVG. They come ready placed, with y running downwards.
/** @import { Scene, Shape, Spot } from "./types.js" */
import { svg } from "./svg.js";

/** Text is set at this size and then scaled, since browsers set very small type badly. */
const TYPE_SIZE = 20;
/** Our font has smaller letters than a phone's. */
const TYPE_SHARE = 0.92;
const typeGauge = document.createElement("canvas").getContext("2d");
// The same as in board.css.
if (typeGauge) typeGauge.font = `600 ${TYPE_SIZE}px -apple-system, Roboto, "Segoe UI", Arial, sans-serif`;

/** @param {string} name */
const colour = (name) => (name ? `var(--${name})` : "none");

/** @type {(fill: string, edge: string, weight: number) => Record<string, string | number>} */
const paints = (fill, edge, weight) => ({
  fill: colour(fill),
  ...(edge && { stroke: colour(edge), "stroke-width": weight, "vector-effect": "non-scaling-stroke" }),
});

/** Each takes the fields of its shape, in order. @type {Record<string, (...fields: any[]) => SVGElement>} */
const PAINTERS = {
  disc: ([cx, cy], r, fill, edge, weight) => svg("circle", { cx, cy, r, ...paints(fill, edge, weight) }),
  polygon: (points, fill, edge, weight) => svg("polygon", { points: points.join(" "), ...paints(fill, edge, weight) }),
  plate([x, y, right, bottom], rx, fill, edge, weight) {
    return svg("rect", { x, y, width: right - x, height: bottom - y, rx, ...paints(fill, edge, weight) });
  },
  line(points, stroke, weight, dash) {
    const dashes = dash && { "stroke-dasharray": `${dash} ${dash * 0.6}` };
    return svg("polyline", { points: points.join(" "), ...paints("", stroke, weight), ...dashes });
  },
  text(at, text, size, width, fill, halo) {
    const scale = (size * TYPE_SHARE) / TYPE_SIZE;
    const element = svg("text", { transform: placing(at, scale), "font-size": TYPE_SIZE, fill: colour(fill) }, text);
    if (halo) element.classList.add("haloed");
    if ((typeGauge?.measureText(text).width ?? Infinity) * scale > width) {
      element.setAttribute("textLength", String(width / scale));
      element.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    return element;
  },
  symbol(at, name, size, fill, degrees) {
    const transform = `${placing(at, size / 24)} rotate(${degrees})`;
    return svg("use", { href: `#symbol-${name}`, transform, color: colour(fill) });
  },
};

/** @param {Shape[]} shapes */
export const paint = (shapes) => shapes.map(([kind, ...fields]) => PAINTERS[kind](...fields));

/** @type {(at: Spot, scale: number) => string} */
export const placing = ([x, y], scale) => `translate(${x} ${y}) scale(${scale})`;

/** Every board on a page shares one set. @param {Scene["symbols"]} symbols */
export function defineSymbols(symbols) {
  if (document.getElementById("board-symbols")) return;
  const drawn = Object.entries(symbols).map(([name, { fill = "", line = "" }]) =>
    svg(
      "g",
      { id: `symbol-${name}`, transform: "translate(-12 -12)" },
      svg("path", { d: fill, fill: "currentColor", "fill-rule": "evenodd" }),
      svg("path", {
        d: line,
        fill: "none",
        stroke: "currentColor",
        "stroke-width": 2.2,
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
      }),
    ),
  );
  document.documentElement.append(
    svg("svg", { id: "board-symbols", "aria-hidden": "true" }, svg("defs", {}, ...drawn)),
  );
}
