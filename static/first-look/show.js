// Shows a link's board and title at once, and keeps the keys and swipes for Python to play.
import { isEmbedded, startUsing } from "../embedded.js";
import { words } from "../words.js";
import { readLink } from "./link.js";
import { Sketch } from "./sketch.js";

const LETTERS = { up: "uUN", down: "dDS", left: "lLW", right: "rRE" };
const KEYS = { up: "w", down: "s", left: "a", right: "d" };
const SHORTEST_SWIPE = 18;
const LARGEST_SKETCHED = 300_000;
const [board, frame, splash, title, status] = ["board", "frame", "splash", "title", "status"].map((id) =>
  document.getElementById(id),
);
const starting = new AbortController();
const on = (target, name, listener) => target.addEventListener(name, listener, { signal: starting.signal });
// For Python: the keys, and the link's moves that led to the position where they began.
const early = (window.pushpathEarly = { after: "", pressed: [] });
let sketch;
let swipeStart;

const wayWhere = (fits) => Object.keys(KEYS).find(fits);

function draw() {
  if (!sketch) return;
  sketch.draw(board, frame);
  const [moves, pushes] = document.getElementById("score").children;
  pushes.hidden = sketch.isMaze;
  for (const [counter, count, unit] of [[moves, sketch.moves, words.unit_moves], [pushes, sketch.pushes, words.unit_pushes]]) {
    counter.querySelector("b").textContent = count;
    counter.lastElementChild.textContent = [unit].flat().at(count === 1 ? 0 : -1);
  }
}

function positionAfter(moves, link) {
  const played = new Sketch(link);
  for (const letter of moves) {
    const way = wayWhere((it) => LETTERS[it].includes(letter));
    if (way) played.move(way);
  }
  return played;
}

async function show() {
  // After a reload or Back, the tab goes on from a position and a mode that only Python knows.
  const isReturning = history.state !== null && !isEmbedded;
  const link = isReturning ? null : await readLink(location.hash);
  if (document.body.hasAttribute("data-ready")) return;
  early.pressed = [];
  sketch = link && link.cells.length < LARGEST_SKETCHED ? new Sketch(link) : null;
  splash.hidden = Boolean(sketch);
  document.getElementById("scores").hidden = !sketch;
  if (!sketch) return startUsing(); // Only Python can show it, or say what is wrong.
  early.after = positionAfter(link.moves, link).isSolved ? "" : link.moves; // A solution stays hidden.
  sketch = positionAfter(early.after, link);
  title.textContent = link.title || words[`untitled_${link.kind}`];
  document.title = words.window_title.replace("{title}", () => title.textContent);
  const [byTouch, byKeys] = sketch.isMaze ? [words.trace_by_touch, words.trace_by_keys] : [words.how_by_touch, words.how_by_keys];
  const how = matchMedia("(pointer: coarse)").matches ? byTouch : byKeys;
  const rules = sketch.isThin ? words.rules_thin_walls : words[`rules_${link.kind}`];
  status.textContent = link.watch ? "" : rules + words.between_sentences + how;
  draw();
}

function move(way) {
  if (!sketch || sketch.isSolved) return;
  const made = sketch.moves;
  sketch.step(way);
  if (sketch.moves > made) early.pressed.push(KEYS[way]);
  draw();
}

on(window, "keydown", (event) => {
  const key = event.key.toLowerCase();
  const way = wayWhere((it) => key === KEYS[it] || key === `arrow${it}`);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!way) return;
  event.preventDefault(); // In a frame, the page around would scroll.
  move(way);
});
on(frame, "pointerdown", (event) => (swipeStart = event));
on(window, "pointerup", (event) => {
  if (!swipeStart || !sketch) return;
  const [right, down] = [event.x - swipeStart.x, event.y - swipeStart.y];
  swipeStart = null;
  if (Math.hypot(right, down) <= SHORTEST_SWIPE) return;
  move(Math.abs(right) > Math.abs(down) ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up");
});
on(window, "resize", draw);
on(window, "hashchange", show);
on(window, "pushpath:ready", () => {
  starting.abort();
  splash.remove();
});
show();
