// The panels of failures and of holds. Each is hidden while it is empty.

function failureRow(failure) {
  const when = element("div", "faint", `frame ${number(failure.frame)}, ${duration(failure.age)} ago`);
  const origin = failure.task ? originLine(failure.origin) : "";
  return element("tr", "",
    element("td", "name", ...actorName(failure), when, origin),
    element("td", "", element("div", "error", failure.error), ...stackLines(failure.stack)));
}

function showFailures(failures, total) {
  byID("failures-panel").hidden = total === 0;
  byID("failures").replaceChildren(...failures.map(failureRow));
  const kept = total > failures.length ? `${number(failures.length)} kept of ${number(total)}, ` : "";
  setText("failures-note", total > 1 ? `${kept}the latest first` : "");
}

function holdRow(open) {
  const taker = open.task ?
    ["taken by ", element("span", "title", open.name), " ", element("span", "faint", `#${open.task}`)] :
    ["taken outside any task"];
  return element("tr", "",
    element("td", "name", open.group),
    element("td", "", ...taker, open.ended ? ", which has ended" : "", open.place ? placeLine("at", open.place) : ""),
    numberCell(duration(open.age)));
}

function showHolds(holds, total) {
  byID("holds-panel").hidden = total === 0;
  byID("holds").replaceChildren(...holds.map(holdRow));
  setText("holds-title", `${count(total, "hold")} ${total === 1 ? "keeps" : "keep"} tasks paused`);
  const kept = total > holds.length ? `${number(holds.length)} are listed, ` : "";
  setText("holds-note", total > 1 ? `${kept}the oldest first` : "");
}
