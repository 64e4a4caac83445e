// A new run of the program has new frames, groups and moments under the old numbers.

let run = null; // that the last answer came from

function isNewRun(response) {
  const last = run;
  run = response.headers.get("Coroutine-Run") ?? last;
  return last !== null && run !== last;
}

// forgetRun keeps the filter and the order, since those mean the same in any run.
function forgetRun() {
  getSelection().removeAllRanges();
  waitingPanels.clear();
  closeFrame();
  aimedAt = -Infinity;
  shownMoment = null;
  setHold(false, null);
  listFromTop({ folded: new Set() });
  setText("restart-text", "The program has restarted, or has a new scheduler. " +
    `This page has shown the new run since ${new Date().toLocaleTimeString()}.`);
  byID("restart").hidden = false;
}

byID("restart-close").onclick = () => { byID("restart").hidden = true; };
