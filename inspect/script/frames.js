// The panels of one frame, of the worst frames and of costs.

let chosenFrame = null; // its number

function partRow(part, longest) {
  return element("tr", "",
    element("td", "name", ...actorName(part), bar(part.spent, longest)),
    numberCell(part.turns > 0 ? number(part.turns) : ""), numberCell(duration(part.spent)));
}

function frameNote(frame) {
  const kinds = [
    ["Tasks", frame.inTasks], ["clean-up", frame.cleanUp], ["posted functions", frame.posted],
    ["the game between BeginFrame and EndFrame", frame.game], ["this page", frame.inspector],
  ].filter(([, time]) => time !== undefined);
  const collection = " A garbage collection fell in this frame, and may have held up any part of it.";
  return `${kinds.map(([name, time]) => `${name} ${duration(time)}`).join(", ")}.${frame.collection ? collection : ""}`;
}

function closeFrame() {
  chosenFrame = null;
  markChosenFrame();
  byID("frame-panel").hidden = true;
}

async function chooseFrame(frameNumber) {
  chosenFrame = frameNumber;
  markChosenFrame();
  const { answer: frame, refusal } = await ask("frame", new URLSearchParams({ frame: frameNumber }));
  if (chosenFrame !== frameNumber) return;
  setText("frame-title", `Frame ${number(frameNumber)}${frame ? `: ${duration(frame.total)}` : ""}`);
  setText("frame-note", refusal ?? frameNote(frame));
  byID("charges").replaceChildren(...(frame?.parts ?? []).map((part) => partRow(part, frame.parts[0].spent)));
  byID("frame-panel").hidden = false;
  byID("frame-panel").scrollIntoView({ block: "nearest" });
}

function worstRow(frame) {
  const link = button(`frame-${frame.number}`, number(frame.number), () => chooseFrame(frame.number));
  const cause = [frame.collection ? badge("collection") : "", " ", ...frame.parts.flatMap(actorName)];
  return element("tr", "",
    element("td", "", link), element("td", "name", ...cause),
    numberCell(duration(frame.age)), numberCell(duration(unwatched(frame))));
}

function showWorst(frames) {
  byID("worst").replaceChildren(...frames.map(worstRow));
}

function showCosts(costs, frames) {
  byID("costs").replaceChildren(...costs.map((cost) => element("tr", "",
    element("td", "name", ...actorName(cost), bar(cost.total, costs[0].total)),
    numberCell(duration(cost.total / Math.max(1, frames))),
    numberCell(duration(cost.longest)),
    numberCell(cost.turns.toLocaleString("en", { notation: "compact" })))));
  setText("costs-note", `Over ${count(frames, "frame")}: the greatest totals, then the longest turns. ` +
    "Tasks of one name are added together.");
}

byID("frame-close").onclick = closeFrame;
