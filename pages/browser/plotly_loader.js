// Fetches Plotly once, for every script that draws with it. After a failure, the next call tries again.
function fetchPlotly(address) {
  window.bestfitPlotly ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = script.onerror = () => {
      // A proxy can answer with its log-in page, so `onload` does not prove that Plotly has loaded.
      if (!window.Plotly) window.bestfitPlotly = undefined;
      script.remove();
      resolve(Boolean(window.Plotly));
    };
    document.head.append(script);
  });
  return window.bestfitPlotly;
}

// Returns whether Plotly has loaded. If it has not, shows an error message inside `place`.
async function loadPlotly(address, place) {
  const isReady = await fetchPlotly(address);
  place.querySelector(".bestfit-no-plotly")?.remove();
  if (!isReady) {
    const message = Object.assign(document.createElement("p"), { className: "bestfit-no-plotly", role: "alert" });
    message.textContent =
      "This chart cannot be drawn, because its drawing script (Plotly) did not load. Check your connection " +
      `and reload the page. If that fails, tell whoever runs Bestfit that ${new URL(address, location)} does not load.`;
    message.style.cssText = "padding: 1rem; border-radius: 0.5rem; background: #ff2b2b1a; overflow-wrap: anywhere";
    place.prepend(message);
  }
  return isReady;
}
