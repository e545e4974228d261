// Finds this tab's work again after a reload or a lost connection, and writes the example on show
// into the address. A "secret" is the random key under which the server holds a visitor's work.
// It is served after clicks.js and uploaders.js, as one script.
const STORE = "bestfit";
const KEPT_SECRETS = 4;
const KEPT_TABS = 20;
const CONNECTION = "data-test-connection-state";

const withFirst = (secret, secrets, most) => [...new Set([secret, ...secrets])].slice(0, most);

// Streamlit does not rerun the page after reconnecting. This forces a run, so that a server that has
// lost the session can ask for the tab's secret. It is skipped while a dialog is open, because a
// run would close the dialog and lose what was typed there.
function runOnReconnect() {
  const app = document.querySelector(`[${CONNECTION}]`);
  new MutationObserver(() => {
    if (app.getAttribute(CONNECTION) !== "CONNECTED") return;
    if (document.querySelector('[data-testid="stDialog"]')) return;
    window.bestfitTab.setStateValue("reconnected", Date.now());
  }).observe(app, { attributeFilter: [CONNECTION] });
}

function askBeforeClosing() {
  addEventListener("beforeunload", (event) => window.bestfitTab.data.unsaved && event.preventDefault());
}

function exchangeSecrets({ data, setStateValue }) {
  const kept = JSON.parse(sessionStorage.getItem(STORE)) ?? { secrets: [], ownFile: false };
  // Local storage outlives the tab, and the next person at a shared computer could read it.
  if (!data.isPersonal) localStorage.removeItem(STORE);
  const otherTabs = JSON.parse(localStorage.getItem(STORE)) ?? [];
  if (!data.settled && window.bestfitReported !== data.secret) {
    window.bestfitReported = data.secret;
    // On a first visit there is nothing to resume, so nothing is sent: it would cause a second run.
    if (kept.secrets.length || otherTabs.length || data.waiting) {
      setStateValue("earlier", { ...kept, otherTabs, to: data.secret });
    }
  }
  // Earlier secrets stay, in case the tab is reloaded again before the server has answered.
  const secrets = withFirst(data.secret, kept.secrets, KEPT_SECRETS);
  const ownFile = data.waiting ? kept.ownFile : data.ownFile;
  sessionStorage.setItem(STORE, JSON.stringify({ secrets, ownFile }));
  if (!data.hasChosen) return;
  // This cookie holds no secret. It makes the server wait for the tab's secrets before showing an example.
  document.cookie = "bestfit_returning=1; path=/; SameSite=Lax";
  if (data.isPersonal) {
    const others = otherTabs.filter((secret) => !secrets.includes(secret));
    localStorage.setItem(STORE, JSON.stringify(withFirst(data.secret, others, KEPT_TABS)));
  }
}

export default function (component) {
  if (!window.bestfitTab) {
    ignoreSecondClicks();
    markUploadersAsGroups();
    runOnReconnect();
    askBeforeClosing();
  }
  window.bestfitTab = component;
  exchangeSecrets(component);

  const { query, waiting } = component.data;
  const address = location.pathname + (query ? `?${query}` : "");
  if (!waiting && address !== location.pathname + location.search) {
    history.replaceState(history.state, "", address);
  }
}
