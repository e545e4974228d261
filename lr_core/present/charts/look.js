// How a figure is styled and saved, in the app and in a report alike.
const DOUBLE_CLICK_MS = 500;

const SCALES = ["million", "billion", "trillion"];

// "1,500,000" as "1.5 million", and nothing for any other label.
function inWords(label) {
  const [, first, rest] = /^(−?\d{1,3})((?:,\d{3}){2,4})$/.exec(String(label)) ?? [];
  const decimals = rest?.replaceAll(",", "").replace(/0+$/, "");
  return first && `${first}${decimals && "."}${decimals} ${SCALES[rest.length / 4 - 2]}`;
}

// Plotly looks up each tick's label here, whatever the zoom.
const TICK_WORDS = new Proxy({}, {
  get: (plain, key) => (key === "hasOwnProperty" ? (label) => Boolean(inWords(label)) : inWords(key) ?? plain[key]),
});

// Lines of at most `letters`, broken after a space or an underscore if there is one.
function wrapped(text, letters) {
  const run = `(?:&#\\d+;|[^&]|&(?!#)){1,${Math.max(Math.floor(letters), 12)}}`;
  const lines = text.replaceAll("<br>", "").match(new RegExp(`${run}(?:[ _]|$)|${run}`, "gu"));
  return lines?.join("<br>") ?? "";
}

// The names of a layout's axes. A grid of small charts has more than two.
const axesOf = (layout) => Object.keys(layout).filter((name) => /^[xy]axis\d*$/.test(name));

function dressed(layout, font, { width, height } = layout) {
  const letter = 0.68 * font.size;
  const axis = (own, room) => ({
    gridcolor: "rgba(128, 128, 128, 0.18)",
    ...own,
    labelalias: TICK_WORDS,
    ...(own?.title?.text && room > 0 && { title: { ...own.title, text: wrapped(own.title.text, room / letter) } }),
  });
  const modebar = { bgcolor: "rgba(0, 0, 0, 0)", color: "#8a8f98", activecolor: font.color };
  const yaxis = axis(layout.yaxis, height - 40);
  if (yaxis.ticktext && width) yaxis.ticktext = yaxis.ticktext.map((text) => wrapped(text, width / 2 / letter));
  const followers = axesOf(layout).map((name) => [name, axis(layout[name])]);
  return { ...layout, ...Object.fromEntries(followers), font, modebar, xaxis: axis(layout.xaxis, width - 90), yaxis };
}

// A picture is drawn from a copy of the layout, which loses TICK_WORDS, so list the labels on show.
function withTicksOnShow(axis, drawn) {
  if (!drawn._vals?.some(({ text }) => SCALES.some((word) => text.endsWith(word)))) return axis;
  const [tickvals, ticktext] = ["x", "text"].map((key) => drawn._vals.map((tick) => tick[key]));
  return { ...axis, tickmode: "array", tickvals, ticktext };
}

// The reverse of merged_dots.py.
function withSeparateDots(data, layout) {
  const whole = (trace) => (trace.marker?.maxdisplayed ? { ...trace, marker: { ...trace.marker, maxdisplayed: 0 } } : trace);
  return { data: data.map(whole), layout: { ...layout, shapes: layout.shapes?.filter(({ name }) => name !== "dots") } };
}

// Always dark on white, whatever the theme, since that is what a slide or a page wants.
function saveButton(format, icon) {
  const click = (plot) => {
    const slide = { format, width: 1280, height: 720, filename: plot.dataset.name };
    const layout = dressed(plot.layout, { color: "#222", family: "Arial, sans-serif", size: 20 }, slide);
    for (const name of axesOf(layout)) layout[name] = withTicksOnShow(layout[name], plot._fullLayout[name]);
    Object.assign(layout, { paper_bgcolor: "white", margin: { l: 100, r: 30, t: 60, b: 80 } });
    layout.legend = { ...layout.legend, font: { size: 18 } };
    Plotly.downloadImage(withSeparateDots(plot.data, layout), { ...slide, scale: format === "png" ? 2 : 1 });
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
