// Draws one panel of a lesson, for drag.js.
// It works out how far a given line misses each point. It fits nothing: the server does that.
const SVG = "http://www.w3.org/2000/svg";

const clamp = (value, [low, high]) => Math.min(Math.max(value, low), high);
const lineThrough = ([[x0, y0], [x1, y1]]) => (x) => y0 + (y1 - y0) * ((x - x0) / (x1 - x0));

// Must match `number` in lr_core/wording.py.
function formatNumber(value, digits) {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-4 && size < 1e15);
  const precision = { maximumSignificantDigits: digits, maximumFractionDigits: 0, roundingPriority: "morePrecision" };
  return (plain ? value.toLocaleString("en", precision) : value.toExponential(digits - 1)).replaceAll("-", "−");
}

function add(parent, tag, className, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

function addSvg(parent, tag, attributes) {
  const node = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// One plot: its readings, its axes, and the marks between them.
class View {
  constructor(parent) {
    this.node = add(parent, "div", "lesson-panel");
    this.readings = add(this.node, "div", "lesson-readings");
    this.upTitle = add(this.node, "div", "lesson-up");
    this.plot = add(this.node, "div", "lesson-plot");
    this.acrossTitle = add(this.node, "div", "lesson-across");
    this.svg = addSvg(this.plot, "svg", { "aria-hidden": true });
    this.axes = addSvg(this.svg, "g", {});
    // An inner svg cuts off what leaves the axes.
    this.marks = addSvg(this.svg, "svg", {});
  }

  frame(panel) {
    const { across, up } = (this.panel = panel);
    this.upTitle.textContent = up.title;
    this.acrossTitle.textContent = across.title;
    this.readings.replaceChildren();
    this.live = {};
    for (const { label, value, mark, colour, live } of panel.readings) {
      const reading = add(this.readings, "span", "");
      if (mark) Object.assign(add(reading, "span", "", `${mark} `), { ariaHidden: true }).style.color = colour;
      reading.append(`${label} `);
      this.live[live] = add(reading, "b", "", value);
    }
    const em = parseFloat(getComputedStyle(this.svg).fontSize);
    const widest = ({ ticks }) => 0.55 * em * Math.max(1, ...ticks.map(([, label]) => label.length));
    this.left = widest(up) + 0.6 * em;
    this.width = Math.max(this.plot.clientWidth - this.left - 2, 1);
    this.height = Math.max(this.plot.clientHeight - 1.5 * em, 1);
    for (const [name, value] of [["x", this.left], ["width", this.width], ["height", this.height]]) {
      this.marks.setAttribute(name, value);
    }
    this.drawAxes(em, widest(across));
  }

  drawAxes(em, labelWidth) {
    const { axes, left, width, height, panel } = this;
    axes.replaceChildren();
    addSvg(axes, "rect", { class: "lesson-grid", x: left, width, height });
    const every = (ticks, room, needed) => Math.ceil((ticks.length * needed) / room);
    const skipAcross = every(panel.across.ticks, width, labelWidth + 0.6 * em);
    panel.across.ticks.forEach(([value, label], index) => {
      const x = left + this.px(value);
      addSvg(axes, "path", { class: "lesson-grid", d: `M${x},0V${height}` });
      if (index % skipAcross === 0) addSvg(axes, "text", { x, y: height + 1.1 * em, "text-anchor": "middle" }).append(label);
    });
    const skipUp = every(panel.up.ticks, height, 1.2 * em);
    panel.up.ticks.forEach(([value, label], index) => {
      const y = this.py(value);
      addSvg(axes, "path", { class: "lesson-grid", d: `M${left},${y}h${width}` });
      if (index % skipUp === 0) addSvg(axes, "text", { x: left - 0.4 * em, y: y + 0.35 * em, "text-anchor": "end" }).append(label);
    });
  }

  // The pixel column of x.
  px(x) {
    const [low, high] = this.panel.across.span;
    return ((x - low) / (high - low)) * this.width;
  }

  // The pixel row of y. It is capped, since a browser does not draw a path with huge coordinates.
  py(y) {
    const [low, high] = this.panel.up.span;
    return clamp((high - y) / (high - low), [-1e4, 1e4]) * this.height;
  }

  placeOf({ clientX, clientY }) {
    const box = this.plot.getBoundingClientRect();
    const at = ([low, high], share) => low + share * (high - low);
    return [
      at(this.panel.across.span, (clientX - box.left - this.left) / this.width),
      at(this.panel.up.span, 1 - (clientY - box.top) / this.height),
    ];
  }

  inside([x, y]) {
    return [clamp(x, this.panel.across.span), clamp(y, this.panel.up.span)];
  }

  // `handles` are the two places of the learner's line, if this panel has one.
  paint(handles) {
    const { marks, panel, height } = this;
    marks.replaceChildren();
    for (const [from, to] of panel.shaded) {
      addSvg(marks, "rect", { class: "lesson-shade", x: this.px(from), width: this.px(to) - this.px(from), height });
    }
    if (panel.misses) this.paintMisses(lineThrough(handles ?? panel.misses.through));
    if (handles) {
      const places = panel.across.span.map((x) => [x, lineThrough(handles)(x)]);
      this.paintStroke({ places, colour: panel.misses.colour });
    }
    panel.strokes.forEach((stroke) => this.paintStroke(stroke));
    for (const { places, colour, diamonds } of panel.dots) {
      const r = clamp(height / 45, [5, 11]) * (places.length > 20 ? 0.75 : 1);
      for (const [x, y] of places) {
        const [cx, cy, tip] = [this.px(x), this.py(y), 1.5 * r];
        const d = `M${cx},${cy - tip}l${tip},${tip}l${-tip},${tip}l${-tip},${-tip}z`;
        addSvg(marks, diamonds ? "path" : "circle", { fill: colour, ...(diamonds ? { d } : { cx, cy, r }) });
      }
    }
  }

  paintStroke({ places, colour, dashed }) {
    const points = places.map(([x, y]) => `${this.px(x)},${this.py(y)}`).join(" ");
    addSvg(this.marks, "polyline", { class: dashed ? "lesson-dashed" : "lesson-line", points, stroke: colour });
  }

  paintMisses(line) {
    const { misses, dots, up } = this.panel;
    const { places } = dots[0];
    const rising = line(this.panel.across.span[1]) >= line(this.panel.across.span[0]);
    let total = 0;
    for (const [x, y] of places) {
      const miss = y - line(x);
      // Rounding error is ignored, so that a perfect fit has a total of exactly 0.
      if (Math.abs(miss) > 1e-12 * (up.span[1] - up.span[0])) total += miss ** 2;
      const [at, from, to] = [this.px(x), this.py(y), this.py(line(x))];
      const side = Math.abs(from - to);
      // The square goes on the side away from the line, unless it would leave the plot there.
      const leftward = at + side > this.width || (miss > 0 === rising && at >= side);
      const box = { x: leftward ? at - side : at, y: Math.min(from, to), width: side, height: side };
      const opacity = places.length > 20 ? 0.1 : 0.25;
      const paint = { fill: misses.colour, "fill-opacity": opacity, stroke: misses.colour };
      if (misses.squares) addSvg(this.marks, "rect", { class: "lesson-square", ...box, ...paint });
      addSvg(this.marks, "path", { class: "lesson-miss", d: `M${at},${from}V${to}`, stroke: misses.colour });
    }
    this.live.total?.replaceChildren(formatNumber(total, 4));
    this.live.rmse?.replaceChildren(formatNumber(Math.sqrt(total / places.length), 3));
  }
}
