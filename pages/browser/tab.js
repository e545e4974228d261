// Keeps this tab's secret across reloads, and its address in step with the example on show.
const STORE = "bestfit";
const KEPT_SECRETS = 4;

export default function ({ data, setStateValue }) {
  const kept = JSON.parse(sessionStorage.getItem(STORE)) ?? { secrets: [], ownFile: false };
  if (!data.settled && window.bestfitReported !== data.secret) {
    window.bestfitReported = data.secret;
    // A first visit has nothing to resume, and saying so would cost a second run.
    if (kept.secrets.length || data.waiting) setStateValue("earlier", { ...kept, to: data.secret });
  }
  // Earlier secrets stay, in case the tab is reloaded again before the server has answered.
  const secrets = [...new Set([data.secret, ...kept.secrets])].slice(0, KEPT_SECRETS);
  const ownFile = data.waiting ? kept.ownFile : data.ownFile;
  sessionStorage.setItem(STORE, JSON.stringify({ secrets, ownFile }));
  // No secret: it only tells the server to ask the tab before it shows an example.
  if (data.hasChosen) document.cookie = "bestfit_returning=1; path=/; SameSite=Lax";

  const address = location.pathname + (data.query ? `?${data.query}` : "");
  if (!data.waiting && address !== location.pathname + location.search) {
    history.replaceState(history.state, "", address);
  }
}
