// Makes a double click on a button act once. It is served before tab.js, as one script.

// The first click may have moved the button, so the second is stopped wherever it lands.
function ignoreSecondClicks() {
  let afterButton = false;
  const filter = (event) => {
    const isSecond = event.detail > 0 && event.detail % 2 === 0;
    if (isSecond && afterButton) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!isSecond && event.type === "mousedown") {
      afterButton = event.target.closest("button") !== null;
    }
  };
  for (const type of ["mousedown", "mouseup", "click"]) addEventListener(type, filter, true);
}
