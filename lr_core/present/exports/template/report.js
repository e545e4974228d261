for (const plot of document.querySelectorAll(".chart")) {
  const font = { color: "#1d2129", family: "system-ui, Arial, sans-serif", size: 12 };
  const { data, layout } = plot.figure;
  const size = { width: plot.offsetWidth, height: plot.offsetHeight };
  Plotly.newPlot(plot, data, dressed(layout, font, size), { ...settings(), responsive: true });
}
