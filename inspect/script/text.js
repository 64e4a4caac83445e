// Words, numbers and the small elements that all panels share.

const byID = (id) => document.getElementById(id);

// Strings among the children become text nodes, so a name is never read as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const numberCell = (text) => element("td", "number", text);

function duration(nanoseconds) {
  if (nanoseconds === 0) return "0 s";
  for (const [size, unit] of [[3600e9, "h"], [60e9, "min"], [1e9, "s"], [1e6, "ms"], [1e3, "µs"]]) {
    const value = nanoseconds / size;
    if (value >= 1) return `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  }
  return `${Math.round(nanoseconds)} ns`;
}

// The ID lets a button keep the focus when its panel is drawn again.
function button(id, text, action) {
  const node = element("button", "link", text);
  node.id = id;
  node.onclick = action;
  return node;
}

function bar(part, whole) {
  const node = element("div", "bar");
  node.style.width = `${100 * part / Math.max(1, whole)}%`;
  return node;
}

// A badge is styled by its last word.
const badge = (text) => (text ? element("span", `badge ${text.split(" ").at(-1)}`, text) : "");

// actorName names a task with its ID and group, or whatever else took time.
function actorName(actor) {
  const name = element("span", "title", actor.name);
  if (!actor.task) return [name, " ", badge(actor.work)];
  const group = actor.group ?? `group ${actor.groupID}`;
  return [name, " ", element("span", "faint", `#${actor.task} in ${group}`), " ", badge(actor.work)];
}

function placeLine(word, place) {
  if (!place.file) return element("div", "place", place.function);
  const line = element("div", "place", `${word} `, element("span", "", place.short), " ", place.function);
  line.title = place.file;
  return line;
}

const stackLines = (stack) => stack.map((place, index) => placeLine(index === 0 ? "at" : "from", place));

function originLine(origin) {
  if (!origin) return "";
  const line = element("div", "place", "started at ", element("span", "", origin.short));
  line.title = `${origin.function} in ${origin.file}`;
  return line;
}
