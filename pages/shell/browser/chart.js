// Draws a Plotly figure in place, so that the zoom survives, and reports zooms and picked rows.
const GRID = "rgba(128, 128, 128, 0.18)";
const SLIDE = { width: 1280, height: 720 };

function loadPlotly(address) {
  window.bestfitPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    Object.assign(script, { onload: resolve, onerror: reject });
    document.head.append(script);
  });
  return window.bestfitPlotly;
}

function themed(layout, ink, family, size) {
  const axis = (own) => ({ gridcolor: GRID, ...own });
  const font = { color: ink, family, size };
  return { ...layout, font, xaxis: axis(layout.xaxis), yaxis: axis(layout.yaxis) };
}

// Always dark on white, whatever the theme, since that is what a slide or a page wants.
function saveButton(plot, format) {
  const click = () => {
    const layout = themed(plot.layout, "#222", "Arial, sans-serif", 20);
    Object.assign(layout, { paper_bgcolor: "white", margin: { l: 100, r: 30, t: 60, b: 80 } });
    layout.legend = { ...layout.legend, font: { size: 18 } };
    const image = { ...SLIDE, format, scale: format === "png" ? 2 : 1, filename: plot.given.fileName };
    Plotly.downloadImage({ data: plot.data, layout }, image);
  };
  const icon = format === "png" ? Plotly.Icons.camera : Plotly.Icons.disk;
  return { name: format, title: `Download as ${format.toUpperCase()}`, icon, click };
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
  const layout = themed(figure.layout, style.color, style.fontFamily, 13);
  const modebar = { bgcolor: "rgba(0,0,0,0)", color: "#8a8f98", activecolor: style.color };
  Object.assign(layout, { height, modebar, uirevision: subject, selectionrevision: Math.random() });
  // The same buttons each time: to Plotly, a new setting means drawing from scratch.
  plot.settings ??= {
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
    doubleClick: "autosize",
    modeBarButtons: [
      ["zoom2d", "pan2d", ...(pickable ? ["lasso2d"] : []), "autoScale2d"],
      [saveButton(plot, "png"), saveButton(plot, "svg")],
    ],
  };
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
