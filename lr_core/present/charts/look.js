// How a figure is dressed and saved, in the app and in a report alike.
const DOUBLE_CLICK_MS = 500;

function dressed(layout, font) {
  const axis = (own) => ({ gridcolor: "rgba(128, 128, 128, 0.18)", ...own });
  const modebar = { bgcolor: "rgba(0, 0, 0, 0)", color: "#8a8f98", activecolor: font.color };
  return { ...layout, font, modebar, xaxis: axis(layout.xaxis), yaxis: axis(layout.yaxis) };
}

// Always dark on white, whatever the theme, since that is what a slide or a page wants.
function saveButton(format, icon) {
  const click = (plot) => {
    const layout = dressed(plot.layout, { color: "#222", family: "Arial, sans-serif", size: 20 });
    Object.assign(layout, { paper_bgcolor: "white", margin: { l: 100, r: 30, t: 60, b: 80 } });
    layout.legend = { ...layout.legend, font: { size: 18 } };
    const slide = { format, width: 1280, height: 720, filename: plot.dataset.name };
    Plotly.downloadImage({ data: plot.data, layout }, { ...slide, scale: format === "png" ? 2 : 1 });
  };
  return { name: format, title: `Download as ${format.toUpperCase()}`, icon, click };
}

function settings(...moreTools) {
  return {
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
    doubleClick: "autosize",
    doubleClickDelay: DOUBLE_CLICK_MS,
    modeBarButtons: [
      ["zoom2d", "pan2d", ...moreTools, "autoScale2d"],
      [saveButton("png", Plotly.Icons.camera), saveButton("svg", Plotly.Icons.disk)],
    ],
  };
}
