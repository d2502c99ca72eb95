// A seat's expected points through a deal, with its mistakes marked.

import { drawing, figure } from "../dom.js";

const [WIDTH, HEIGHT, LEFT, PAD] = [340, 96, 24, 9];

/**
 * A click on it goes to the nearest choice.
 * @type {(steps: ReplayStep[], at: number, go: (at: number) => void) => SVGElement}
 */
export function pointsGraph(steps, at, go) {
  const known = steps.flatMap(({ points, verdict }, step) =>
    points === null ? [] : [{ step, points, loss: verdict?.loss }],
  );
  const low = Math.floor(Math.min(0, ...known.map(({ points }) => points)));
  const high = Math.ceil(Math.max(1, ...known.map(({ points }) => points)));
  const stride = (WIDTH - LEFT - PAD) / (steps.length - 1);
  /** @param {number} step */
  const x = (step) => LEFT + step * stride;
  /** @param {number} points */
  const y = (points) => PAD + ((high - points) / (high - low)) * (HEIGHT - 2 * PAD);
  const scale = [...new Set([low, 0, high])].map(
    (n) =>
      `<path class="rule" d="M${LEFT} ${y(n)}H${WIDTH}"/><text x="${LEFT - 6}" y="${y(n) + 3}">${figure(n)}</text>`,
  );
  const dots = known.map(
    ({ step, points, loss }) =>
      `<circle class="${loss ? "mistake" : ""}" cx="${x(step)}" cy="${y(points)}" r="${loss ? 5 : 2.2}"/>`,
  );
  const path = known.map(({ step, points }) => `${x(step)},${y(points)}`).join(" ");
  const graph = drawing(
    `0 0 ${WIDTH} ${HEIGHT}`,
    `${scale.join("")}<path class="now" d="M${x(at)} 0V${HEIGHT}"/><polyline points="${path}"/>${dots.join("")}`,
    "graph",
  );
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const step = (((clientX - left) / width) * WIDTH - LEFT) / stride;
    go(known.toSorted((a, b) => Math.abs(a.step - step) - Math.abs(b.step - step))[0].step);
  };
  return graph;
}
