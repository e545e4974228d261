// Draws a Plotly figure in place, so that the zoom survives, and reports zooms and picked rows.
// It is served after lr_core/present/charts/look.js and plotly_loader.js, as one script.

// Tells the server the visible range, since a dense chart is sent only the rows inside it.
function reportView(plot) {
  const span = (axis) => (axis.autorange ? null : axis.range.map((end) => axis.r2l(end)));
  const { xaxis, yaxis } = plot._fullLayout;
  const view = { x: span(xaxis), y: span(yaxis), of: plot.given.subject };
  if (JSON.stringify(view) !== JSON.stringify(plot.view)) plot.report.setStateValue("view", (plot.view = view));
}

const hasReportedView = (plot) => plot.view?.of === plot.given.subject;

function listenForPicks(plot) {
  const pick = (points) => {
    const rows = (points ?? []).map((point) => point.customdata).filter(Number.isInteger);
    if (plot.given.pickable && rows.length) plot.report.setTriggerValue("picked", [...new Set(rows)]);
  };
  // A double click zooms out, so a click picks its row only after no second click has followed.
  let [pressed, isRepeat, waiting] = [-Infinity, false, undefined];
  const press = ({ timeStamp }) => {
    isRepeat = timeStamp - pressed < DOUBLE_CLICK_MS;
    pressed = timeStamp;
    if (isRepeat) clearTimeout(waiting);
  };
  plot.addEventListener("pointerdown", (event) => event.target.closest(".modebar") || press(event), true);
  plot.on("plotly_click", ({ points }) => {
    const { subject } = plot.given;
    const pickIfSame = () => plot.isConnected && plot.given.subject === subject && pick(points.slice(0, 1));
    if (!isRepeat) waiting = setTimeout(pickIfSame, pressed + DOUBLE_CLICK_MS - performance.now());
  });
  plot.on("plotly_selected", (event) => pick(event?.points));
}

function listen(plot) {
  listenForPicks(plot);
  plot.on("plotly_relayout", (change) => {
    const isZoom = Object.keys(change).some((key) => key.includes("range"));
    if (isZoom && (plot.given.dense || hasReportedView(plot))) reportView(plot);
  });
  plot.resizing = new ResizeObserver(() => {
    if (plot.offsetWidth && plot.offsetWidth !== plot._fullLayout?.width) Plotly.Plots.resize(plot);
  });
  plot.resizing.observe(plot);
}

function draw(plot) {
  const { figure, height, subject, pickable } = plot.given;
  const style = getComputedStyle(plot);
  const font = { color: style.color, family: style.fontFamily, size: 13 };
  const layout = dressed(figure.layout, font, { width: plot.offsetWidth, height });
  Object.assign(layout, { height, uirevision: subject, selectionrevision: Math.random() });
  // The settings object is reused, because Plotly redraws from scratch when it is given a new one.
  plot.settings ??= pickable ? settings("lasso2d") : settings();
  Plotly.react(plot, figure.data, layout, plot.settings);
  if (!plot.resizing) listen(plot);
  // A new figure can move the axes too.
  if (hasReportedView(plot)) reportView(plot);
}

export default function (component) {
  const { data, parentElement } = component;
  let plot = parentElement.querySelector(".bestfit-chart");
  if (!plot) {
    plot = parentElement.appendChild(document.createElement("div"));
    Object.assign(plot, { className: "bestfit-chart", role: "figure" });
  }
  Object.assign(plot, { given: data, report: component, ariaLabel: data.caption });
  plot.dataset.name = data.fileName;
  plot.style.cssText = `height: ${data.height}px; color: var(--st-text-color)`;
  const look = `${data.digest} ${getComputedStyle(plot).color}`;
  if (plot.look !== look) {
    plot.look = look;
    loadPlotly(data.plotly, plot).then((isReady) => {
      if (!isReady) plot.look = undefined;
      else if (plot.isConnected) draw(plot);
    });
  }
  return () => {
    plot.resizing?.disconnect();
    window.Plotly?.purge(plot);
    plot.remove();
  };
}
