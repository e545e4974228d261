// Fetches Plotly once, for every script that draws with it.
function loadPlotly(address) {
  window.bestfitPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    Object.assign(script, { onload: resolve, onerror: reject });
    document.head.append(script);
  });
  return window.bestfitPlotly;
}
