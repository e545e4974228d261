// Previews a figure for print, and saves it as PNG or SVG. It is served after look.js and
// plotly_loader.js, as one script.

// A canvas writes no resolution, so a slide or a page would place the picture three times too large.
// A chunk that gives the resolution is inserted after the PNG's signature and header.
const PNG_HEADER_BYTES = 33;

// Writes large tick labels in words, such as “2 million”. A trial drawing finds where the ticks fall.
async function withTickWords({ data, layout }) {
  const worded = (name) => ({ ...layout[name], labelalias: TICK_WORDS });
  const draft = { ...layout, ...Object.fromEntries(axesOf(layout).map((name) => [name, worded(name)])) };
  const plot = await Plotly.newPlot(document.createElement("div"), data, draft, { staticPlot: true });
  for (const name of axesOf(layout)) layout[name] = withTicksOnShow(layout[name], plot._fullLayout[name]);
  Plotly.purge(plot);
  return { data, layout };
}

async function picture({ figure, scale, resolutionChunk }, format) {
  const { width, height } = figure.layout;
  const settings = { format, width, height, scale: format === "png" ? scale : 1 };
  const address = await Plotly.toImage(await withTickWords(structuredClone(figure)), settings);
  const blob = await (await fetch(address)).blob();
  if (format === "svg") return blob;
  const parts = [blob.slice(0, PNG_HEADER_BYTES), Uint8Array.from(resolutionChunk), blob.slice(PNG_HEADER_BYTES)];
  return new Blob(parts, { type: blob.type });
}

async function save(data) {
  const { format, name } = data.download;
  const href = URL.createObjectURL(await picture(data, format));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function showPreview(preview, data) {
  const blob = await picture(data, "svg");
  if (preview.given !== data) return;
  URL.revokeObjectURL(preview.src);
  const width = Math.max(data.figure.layout.width, 520);
  Object.assign(preview, { src: URL.createObjectURL(blob), alt: data.description, width });
}

export default function ({ data, parentElement }) {
  const preview = parentElement.querySelector("img") ?? parentElement.appendChild(new Image());
  preview.style.cssText = "display: block; max-width: 100%; height: auto; border: 1px solid #8884";
  preview.given = data;
  const isNewClick = data.download && data.download.click !== preview.lastClick;
  if (isNewClick) preview.lastClick = data.download.click;
  loadPlotly(data.plotly, parentElement).then((isReady) => {
    if (!isReady) return;
    if (isNewClick) save(data);
    showPreview(preview, data);
  });
}
