// Draws a Plotly figure in place, so that the zoom survives, and reports zooms and picked rows.
// It follows look.js of lr_core/present/charts.

function loadPlotly(address) {
  window.bestfitPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    Object.assign(script, { onload: resolve, onerror: reject });
    document.head.append(script);
  });
  return window.bestfitPlotly;
}

function listen(plot) {
  const pick = (points) => {
    const rows = (points ?? []).map((point) => point.customdata).filter(Number.isInteger);
    if (plot.given.pickable && rows.length) plot.report.setTriggerValue("picked", [...new Set(rows)]);
  };
  plot.on("plotly_click", (event) => pick(event.points.slice(0, 1)));
  plot.on("plotly_selected", (event) => pick(event?.points));
  plot.on("plotly_relayout", (change) => {
    if (!plot.given.dense || !Object.keys(change).some((key) => key.includes("range"))) return;
    const span = (axis) => (axis.autorange ? null : axis.range.map((end) => axis.r2l(end)));
    const { xaxis, yaxis } = plot._fullLayout;
    plot.report.setStateValue("view", { x: span(xaxis), y: span(yaxis), of: plot.given.subject });
  });
  plot.resizing = new ResizeObserver(() => {
    if (plot.offsetWidth && plot.offsetWidth !== plot._fullLayout?.width) Plotly.Plots.resize(plot);
  });
  plot.resizing.observe(plot);
}

function draw(plot) {
  const { figure, height, subject, pickable } = plot.given;
  const style = getComputedStyle(plot);
  const layout = dressed(figure.layout, { color: style.color, family: style.fontFamily, size: 13 });
  Object.assign(layout, { height, uirevision: subject, selectionrevision: Math.random() });
  // The same settings each time: to Plotly, new ones mean drawing from scratch.
  plot.settings ??= pickable ? settings("lasso2d") : settings();
  Plotly.react(plot, figure.data, layout, plot.settings);
  if (!plot.resizing) listen(plot);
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
    loadPlotly(data.plotly).then(() => plot.isConnected && draw(plot));
  }
  return () => {
    plot.resizing?.disconnect();
    window.Plotly?.purge(plot);
    plot.remove();
  };
}
