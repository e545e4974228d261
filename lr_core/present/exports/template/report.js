function dressed(layout, size) {
  const axis = (own) => ({ gridcolor: "#e6e8eb", ...own });
  const font = { color: "#1d2129", family: "system-ui, Arial, sans-serif", size };
  return { ...layout, font, xaxis: axis(layout.xaxis), yaxis: axis(layout.yaxis) };
}

function saveAs(format, icon) {
  const click = (plot) => {
    const layout = { ...dressed(plot.layout, 20), paper_bgcolor: "white" };
    layout.legend = { ...layout.legend, font: { size: 18 } };
    const slide = { format, width: 1280, height: 720, filename: plot.dataset.name };
    Plotly.downloadImage({ data: plot.data, layout }, { ...slide, scale: format === "png" ? 2 : 1 });
  };
  return { name: format, title: `Download as ${format.toUpperCase()}`, icon, click };
}

const saving = [saveAs("png", Plotly.Icons.camera), saveAs("svg", Plotly.Icons.disk)];
for (const plot of document.querySelectorAll(".chart")) {
  const figure = plot.figure;
  const modebar = { bgcolor: "white", color: "#8a8f98", activecolor: "#1d2129" };
  Plotly.newPlot(plot, figure.data, { ...dressed(figure.layout, 12), modebar }, {
    responsive: true,
    displaylogo: false,
    showSendToCloud: false,
    doubleClick: "autosize",
    modeBarButtons: [["zoom2d", "pan2d", "autoScale2d"], saving],
  });
}
