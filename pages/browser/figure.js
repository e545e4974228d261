// Previews a figure for print, and saves it as PNG or SVG. It follows plotly_loader.js.

// A canvas writes no resolution, so a slide or a page would place the picture three times too large.
// The chunk that states it goes after the signature and the header.
const PNG_HEADER_BYTES = 33;

async function picture({ figure, plotly, scale, resolutionChunk }, format) {
  await loadPlotly(plotly);
  const { width, height } = figure.layout;
  const settings = { format, width, height, scale: format === "png" ? scale : 1 };
  const blob = await (await fetch(await Plotly.toImage(structuredClone(figure), settings))).blob();
  if (format === "svg") return blob;
  const parts = [blob.slice(0, PNG_HEADER_BYTES), Uint8Array.from(resolutionChunk), blob.slice(PNG_HEADER_BYTES)];
  return new Blob(parts, { type: blob.type });
}

// A click may be what ends the typing of a title, so the figure is taken once the app has redrawn it.
async function settled() {
  do await new Promise((resolve) => setTimeout(resolve, 200));
  while (document.querySelector("[data-test-script-state=running], [data-test-script-state=rerunRequested]"));
}

async function save(holder, format) {
  if (holder.isSaving) return;
  holder.isSaving = true;
  try {
    await settled();
    const { given } = holder;
    const href = URL.createObjectURL(await picture(given, format));
    Object.assign(document.createElement("a"), { href, download: `${given.fileName}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } finally {
    holder.isSaving = false;
  }
}

function build(parent) {
  const add = (to, tag, own, style) => {
    const element = Object.assign(to.appendChild(document.createElement(tag)), own);
    element.style.cssText = style;
    return element;
  };
  const holder = add(parent, "div", { className: "bestfit-figure" }, "");
  add(holder, "img", {}, "display: block; max-width: 100%; height: auto; border: 1px solid #8884");
  for (const format of ["png", "svg"]) {
    const own = { textContent: `Download ${format.toUpperCase()}`, onclick: () => save(holder, format) };
    add(holder, "button", own, `margin: 1rem 0.5rem 0 0; padding: 0.4rem 0.9rem; border: 0; cursor: pointer;
      border-radius: var(--st-button-radius); background: var(--st-primary-color); color: white`);
  }
  return holder;
}

export default function ({ data, parentElement }) {
  const holder = parentElement.querySelector(".bestfit-figure") ?? build(parentElement);
  const preview = holder.querySelector("img");
  holder.given = data;
  picture(data, "svg").then((blob) => {
    if (holder.given !== data) return;
    URL.revokeObjectURL(preview.src);
    const width = Math.max(data.figure.layout.width, 520);
    Object.assign(preview, { src: URL.createObjectURL(blob), alt: data.description, width });
  });
}
