// Lets a screen reader announce each file uploader by its label. It is served before tab.js, as one script.

// Streamlit labels the drop zone but gives it the role "presentation", which cannot have a label.
function markUploadersAsGroups() {
  const mark = () => {
    const zones = document.querySelectorAll('section[data-testid="stFileUploaderDropzone"][role="presentation"]');
    for (const zone of zones) zone.setAttribute("role", "group");
  };
  mark();
  new MutationObserver(mark).observe(document.body, { childList: true, subtree: true });
}
