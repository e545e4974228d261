// Lets a line's handles, or the points, be dragged. It is served after drag_view.js, as one script.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEP = 0.02;
const FINE_KEY_STEP = 0.002;
const REPORT_EVERY_MS = 80;
const GLIDE_MS = 600;

// A lesson's drawing: one or more panels, with the draggable handles or points (grips) on the first.
class Board {
  constructor(parent) {
    this.node = Object.assign(add(parent, "div", "lesson-board"), { role: "figure" });
    Object.assign(this, { views: [], grips: [], places: [] });
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.node);
  }

  receive({ data, setStateValue }) {
    const earlier = this.data;
    Object.assign(this, { data, setStateValue });
    this.node.ariaLabel = data.caption;
    this.node.dataset.panels = data.panels.length;
    this.node.dataset.drags = data.drags ?? "";
    this.node.style.setProperty("--grip", data.grip_colour);
    while (this.views.length > data.panels.length) this.views.pop().node.remove();
    while (this.views.length < data.panels.length) this.views.push(new View(this.node));
    // The server's places can lag behind a drag. They are used only when `turn` changes, which
    // means that the server has moved the grips itself.
    if (data.drags && data.turn !== earlier?.turn) {
      const from = this.places;
      Object.assign(this, { places: structuredClone(data.places), chosen: data.chosen, gliding: null });
      const sameFrame = String(earlier?.panels[0].up.span) === String(data.panels[0].up.span);
      if (data.drags === "line" && sameFrame) this.glide(from);
    }
    if (data.drags === "points") this.views[0].svg.onclick = (event) => this.addPoint(event);
    this.draw();
  }

  draw() {
    if (!this.node.clientWidth) return; // not on the page, so there is nothing to measure
    this.views.forEach((view, index) => view.frame(this.data.panels[index]));
    this.paint();
  }

  paint() {
    const [view] = this.views;
    const isLine = this.data.drags === "line";
    const places = this.gliding?.() ?? this.places;
    this.views.forEach((each) => each.paint(isLine ? places : null));
    while (this.grips.length > places.length) this.grips.pop().remove();
    while (this.grips.length < places.length) this.grips.push(this.newGrip(this.grips.length));
    places.forEach(([x, y], index) => {
      const grip = this.grips[index];
      grip.style.translate = `${view.left + view.px(x)}px ${view.py(y)}px`;
      grip.classList.toggle("lesson-chosen", !isLine && index === this.chosen);
      if (isLine) {
        const [ariaValueMin, ariaValueMax] = view.panel.up.span;
        Object.assign(grip, { ariaValueMin, ariaValueMax, ariaValueNow: y, ariaValueText: formatNumber(y, 4) });
      } else {
        grip.ariaLabel = `Point ${index + 1} at ${formatNumber(x, 4)}, ${formatNumber(y, 4)}. Arrow keys move it, Delete removes it`;
      }
    });
  }

  glide(from) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = performance.now();
    const remaining = () => Math.max(1 - (performance.now() - start) / GLIDE_MS, 0) ** 3;
    this.gliding = () => this.places.map(([x, y], index) => [x, y + remaining() * (from[index][1] - y)]);
    const step = () => {
      if (remaining() === 0) this.gliding = null;
      this.paint();
      if (this.gliding) requestAnimationFrame(step);
    };
    requestAnimationFrame(step);
  }

  newGrip(index) {
    const [view] = this.views;
    const grip = Object.assign(add(view.plot, "div", "lesson-grip"), { tabIndex: 0, role: "button" });
    if (this.data.drags === "line") {
      const ariaLabel = `${index ? "Right" : "Left"} handle of the line`;
      Object.assign(grip, { role: "slider", ariaOrientation: "vertical", ariaLabel });
    }
    grip.onfocus = () => this.moveTo(index, this.places[index]);
    grip.onpointerdown = (down) => {
      grip.setPointerCapture(down.pointerId);
      // The grip moves as far as the pointer does, so that an off-centre press does not make it jump.
      const [taken, start] = [view.placeOf(down), this.places[index]];
      this.moveTo(index, start);
      grip.onpointermove = (event) => {
        this.moveTo(index, view.placeOf(event).map((now, axis) => start[axis] + now - taken[axis]));
      };
    };
    grip.onlostpointercapture = () => {
      grip.onpointermove = null;
      this.report();
    };
    grip.onkeydown = (event) => this.press(index, event);
    grip.onkeyup = () => this.report();
    return grip;
  }

  press(index, event) {
    const { across, up } = this.views[0].panel;
    const isLine = this.data.drags === "line";
    if (event.key in ARROWS) {
      const [right, upward] = ARROWS[event.key];
      const share = event.shiftKey ? FINE_KEY_STEP : KEY_STEP;
      const step = ({ span: [low, high] }) => share * (high - low);
      const [x, y] = this.places[index];
      this.moveTo(index, [x + right * step(across), y + (isLine ? right + upward : upward) * step(up)]);
    } else if (!isLine && ["Delete", "Backspace"].includes(event.key)) {
      this.places.splice(index, 1);
      this.chosen = this.places.length ? Math.min(index, this.places.length - 1) : null;
      this.paint();
      this.grips[this.chosen]?.focus();
      this.report();
    } else return;
    event.preventDefault();
  }

  moveTo(index, place) {
    const [x, y] = this.views[0].inside(place);
    const isLine = this.data.drags === "line";
    this.places[index] = [isLine ? this.places[index][0] : x, y];
    Object.assign(this, { chosen: index, gliding: null });
    this.paint();
    // A point is reported during the drag, so that the server can refit. A line is reported on release.
    if (!isLine) this.waiting ??= setTimeout(() => this.report(), REPORT_EVERY_MS);
  }

  addPoint(event) {
    const place = this.views[0].placeOf(event);
    const onAxes = String(place) === String(this.views[0].inside(place));
    if (!onAxes || this.places.length >= this.data.most) return;
    this.moveTo(this.places.length, place);
    this.grips.at(-1).focus();
    this.report();
  }

  report() {
    this.waiting = clearTimeout(this.waiting);
    const moved = JSON.stringify({ turn: this.data.turn, places: this.places, chosen: this.chosen });
    if (moved !== this.reported) this.setStateValue("moved", JSON.parse((this.reported = moved)));
  }

  remove() {
    clearTimeout(this.waiting);
    this.resizing.disconnect();
    this.node.remove();
  }
}

export default function (component) {
  const parent = component.parentElement;
  if (!parent.contains(parent.board?.node ?? null)) parent.board = new Board(parent);
  const { board } = parent;
  board.receive(component);
  return () => board.remove();
}
