"use strict";

const element = (id) => document.getElementById(id);
const script = JSON.parse(element("script").textContent);
const lastMove = script.moves.length;
const marks = [...element("marks").children];
const pieces = script.pieces.map((piece, index) => ({
  ...piece,
  shape: element("pieces").children[index],
}));
const pieceIn = new Map(pieces.map((piece) => [piece.cell, piece]));

let played = 0;
// The timer of the next move while the replay plays, and null while it is paused.
let timer = null;

const rowOf = (cell) => Math.floor(cell / script.cols) + 1;
const colOf = (cell) => (cell % script.cols) + 1;
const translation = (cell) => `translate(${colOf(cell)}px, ${rowOf(cell)}px)`;
const secondsPerMove = () => 1 / Number(element("speed").value);

// Makes a move, or with `sign` -1 takes it back.
function shift(move, sign) {
  const [kindIndex, origin] = move;
  const kind = script.kinds[kindIndex];
  const shifts = kind.shifts.map(([from, to]) => (sign > 0 ? [from, to] : [to, from]));
  const arrivals = shifts.map(([from, to]) => [pieceIn.get(origin + from), origin + to]);
  for (const [piece, cell] of arrivals) {
    piece.cell = cell;
    piece.quarters += sign * kind.spin;
    pieceIn.set(cell, piece);
  }
}

function goTo(wanted) {
  const goal = Math.max(0, Math.min(lastMove, wanted));
  // Pieces slide for one move, and jump for several.
  const slide = Math.abs(goal - played) === 1 ? Math.min(0.25, secondsPerMove() / 2) : 0;
  element("player").style.setProperty("--slide", `${slide}s`);
  while (played < goal) shift(script.moves[played++], 1);
  while (played > goal) shift(script.moves[--played], -1);
  draw();
}

function draw() {
  for (const piece of pieces) {
    piece.shape.style.transform = translation(piece.cell);
    const pointer = piece.shape.querySelector(".pointer");
    if (pointer) pointer.style.transform = `rotate(${90 * piece.quarters}deg)`;
  }
  for (const mark of marks) mark.setAttribute("display", "none");
  let status = `Move ${played} of ${lastMove}.`;
  if (played < lastMove) {
    const [kindIndex, origin] = script.moves[played];
    const mark = marks[kindIndex];
    mark.style.transform = translation(origin);
    mark.removeAttribute("display");
    keepInView(mark);
    status += ` Next: ${rowOf(origin)},${colOf(origin)} ${script.kinds[kindIndex].direction}`;
  }
  element("status").textContent = status;
  element("slider").value = played;
}

// Scrolls a board that is larger than its frame, but never the page.
function keepInView(mark) {
  const frame = mark.closest(".frame");
  const outer = frame.getBoundingClientRect();
  const inner = mark.getBoundingClientRect();
  const across = (inner.left + inner.right - outer.left - outer.right) / 2;
  const down = (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  if (Math.abs(across) > outer.width / 3) frame.scrollLeft += across;
  if (Math.abs(down) > outer.height / 3) frame.scrollTop += down;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  element("play").textContent = "Play";
}

function playOn() {
  timer = setTimeout(playOn, 1000 * secondsPerMove());
  element("play").textContent = "Pause";
  goTo(played < lastMove ? played + 1 : 0);
  if (played === lastMove) pause();
}

function pauseAt(move) {
  pause();
  goTo(move);
}

const actions = {
  first: () => pauseAt(0),
  back: () => pauseAt(played - 1),
  play: () => (timer === null ? playOn() : pause()),
  step: () => pauseAt(played + 1),
  last: () => pauseAt(lastMove),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": actions.play,
  ArrowRight: actions.step,
  End: actions.last,
};

for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action);
element("slider").max = lastMove;
element("slider").addEventListener("input", (event) => pauseAt(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (isShortcut || event.target === element("speed") || !(event.key in keys)) return;
  event.preventDefault();
  keys[event.key]();
});
// Some browsers would also press the focused button when Space is let go.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && event.target instanceof HTMLButtonElement) event.preventDefault();
});
draw();
