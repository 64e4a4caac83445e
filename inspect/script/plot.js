// The plot of frame times.

const clickReach = 5; // frames to each side, since a bar is about one pixel wide
const aimingTime = 1500; // ms for which the plot stays still after the pointer has moved over it

let plotted = [];
let aimedAt = -Infinity;

// roundUp returns 1, 2 or 5 times a power of ten, so that the plot's scale holds still.
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 5, 10].map((n) => n * power).find((top) => top >= value);
}

const plotSize = () => byID("plot").viewBox.baseVal;
const barPosition = (index) => plotSize().width - plotted.length + index;
const inTasks = (frame) => frame.inTasks + (frame.cleanUp ?? 0) + (frame.posted ?? 0);

// Hitches are judged by how long a frame would have taken with this page closed.
const unwatched = (frame) => frame.total - (frame.inspector ?? 0);

function drawBars(id, top, timeOf) {
  const { height } = plotSize();
  const steps = plotted.map((frame) => `V${height * (1 - Math.min(1, timeOf(frame) / top))}h1`);
  byID(id).setAttribute("d", `M${barPosition(0)} ${height}${steps.join("")}V${height}z`);
}

function drawMarks(id, shape, isMarked) {
  const marks = plotted.map((frame, index) => (isMarked(frame) ? `M${barPosition(index) + 0.5} 0${shape}` : ""));
  byID(id).setAttribute("d", marks.join(""));
}

const markChosenFrame = () => drawMarks("plot-chosen", "m-3 0h6v100h-6z", (frame) => frame.number === chosenFrame);

function showPlot(frames) {
  if (!hold.pressed && performance.now() - aimedAt < aimingTime) return;
  plotted = frames;
  const totals = frames.map(unwatched).sort((a, b) => a - b);
  // A few hitches run off the top, rather than flatten every other frame.
  const top = roundUp(Math.max(1000, 1.25 * (totals[Math.floor(totals.length * 0.95)] ?? 0)));
  drawBars("plot-inspector", top, (frame) => frame.total);
  drawBars("plot-whole", top, unwatched);
  drawBars("plot-game", top, (frame) => inTasks(frame) + (frame.game ?? 0));
  drawBars("plot-tasks", top, inTasks);
  drawMarks("plot-over", "m0 -7l2.5 6h-5z", (frame) => unwatched(frame) > top);
  drawMarks("plot-collection", "m-1 102h2v4h-2z", (frame) => frame.collection);
  markChosenFrame();
  setText("plot-top", duration(top));
  setText("plot-note", frames.length === 0 ? "No frames yet." :
    `Last ${count(frames.length, "frame")}: median ${duration(totals[Math.floor(totals.length / 2)])}, ` +
    `worst ${duration(totals.at(-1))}. Click one.`);
}

byID("plot").onpointermove = () => { aimedAt = performance.now(); };
byID("plot").onpointerleave = () => { aimedAt = -Infinity; };
byID("plot").onclick = (event) => {
  const box = byID("plot").getBoundingClientRect();
  const position = (event.clientX - box.left) / box.width * plotSize().width;
  const near = plotted.filter((_, index) => Math.abs(barPosition(index) + 0.5 - position) <= clickReach);
  if (near.length > 0) chooseFrame(near.reduce((a, b) => (unwatched(b) > unwatched(a) ? b : a)).number);
};
