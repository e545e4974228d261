// Makes a double click on a button act once. It is served before tab.js, as one script.
const MEANT_TO_REPEAT = '[data-testid^="stNumberInputStep"]';

// The first click may have moved the button, so the second is stopped wherever it lands.
function ignoreSecondClicks() {
  let afterButton = false;
  const filter = (event) => {
    const isSecond = event.detail > 0 && event.detail % 2 === 0;
    if (isSecond && afterButton) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!isSecond && event.type === "mousedown") {
      const button = event.target.closest("button");
      afterButton = button !== null && !button.matches(MEANT_TO_REPEAT);
    }
  };
  for (const type of ["mousedown", "mouseup", "click"]) addEventListener(type, filter, true);
}
