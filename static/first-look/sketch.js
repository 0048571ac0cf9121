// A link's board for the seconds before Python has started: it can be seen, and moved on.
import { colour, sprite } from "./pieces.js";

const [WALL, GOAL, BOX, PLAYER] = [1, 2, 4, 8];
const WAYS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };
const LARGEST_SQUARE = 104;
const MOST_PIXELS = 16_000_000;
const SMALLEST_BRICK = 14;

// As has_thin_walls in solver/drawing/thin_view.py: no costs, and every post is a wall.
function hasThinWalls({ kind, width, height, cells }) {
  const isSpare = (line, side) => line === side - 1 && side % 2 === 0;
  const isPost = (row, column) => !(row % 2 || column % 2) || isSpare(row, height) || isSpare(column, width);
  const fits = (cell, square) => cell < 16 && (cell & WALL || !isPost(Math.floor(square / width), square % width));
  return kind === "maze" && Math.min(width, height) >= 5 && cells.every(fits);
}

export class Sketch {
  constructor(link) {
    const { kind, width, height, cells } = link;
    this.isThin = !link.showsBlocks && !link.watch && hasThinWalls(link);
    Object.assign(this, { width, height, cells: cells.slice(), isMaze: kind === "maze", facing: "down" });
    this.moves = this.pushes = 0;
    this.player = cells.findIndex((cell) => cell & PLAYER);
    this.inside = new Set(this.isMaze || this.player < 0 ? [] : [this.player]);
    for (const square of this.inside) {
      for (const way in WAYS) if (this.isOpen(this.beside(square, way))) this.inside.add(this.beside(square, way));
    }
  }

  beside(square, way) {
    const [row, column] = [Math.floor(square / this.width) + WAYS[way][0], (square % this.width) + WAYS[way][1]];
    return row >= 0 && row < this.height && column >= 0 && column < this.width ? row * this.width + column : -1;
  }

  isOpen(square, obstacles = WALL) {
    return square >= 0 && !(this.cells[square] & obstacles);
  }

  get isSolved() {
    return this.isMaze ? Boolean(this.cells[this.player] & GOAL) : this.cells.every((it) => !(it & BOX) || it & GOAL);
  }

  isRoom(square) {
    return Math.floor(square / this.width) % 2 === 1 && (square % this.width) % 2 === 1;
  }

  get isInDoor() {
    return this.isThin && !this.isRoom(this.player) && !this.isSolved;
  }

  // What a key does. With thin walls it goes through the door, to the next room.
  step(way) {
    this.move(way);
    if (this.isInDoor) this.move(way);
  }

  move(way) {
    const next = this.player < 0 ? -1 : this.beside(this.player, way);
    if (!this.isOpen(next)) return;
    if (this.cells[next] & BOX) {
      if (!this.isOpen(this.beside(next, way), WALL | BOX)) return;
      for (const square of [next, this.beside(next, way)]) this.cells[square] ^= BOX;
      this.pushes++;
    }
    if (!this.isThin || !this.moves || this.isRoom(this.player)) this.moves++; // A door counts with its room.
    [this.player, this.facing] = [next, way];
  }

  piecesAt(square, isLarge) {
    const cell = this.cells[square];
    const player = square === this.player && (this.isMaze && !isLarge ? "start" : `player-${this.facing}`);
    const goal = cell & GOAL && (this.isMaze ? "exit" : "goal");
    return [cell & BOX ? (goal ? "box-home" : "box") : goal, player].filter(Boolean);
  }

  draw(canvas, room) {
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (room.clientWidth * room.clientHeight)));
    const fitting = ratio * Math.min(room.clientWidth / this.width, room.clientHeight / this.height, LARGEST_SQUARE);
    const size = fitting < 3 ? fitting : Math.floor(fitting);
    Object.assign(canvas, { width: this.width * size, height: this.height * size });
    Object.assign(canvas.style, { width: `${canvas.width / ratio}px`, height: `${canvas.height / ratio}px` });
    const pen = canvas.getContext("2d");
    const [floor, wall, face] = ["floor", "wall", "wall-face"].map(colour);
    const sprites = {};
    const side = Math.ceil(size);
    const stamp = (name, x, y) => pen.drawImage((sprites[name] ??= sprite(name, side)), x, y);
    if (this.isThin) return this.drawThin(pen, size, size * 1.5 >= SMALLEST_BRICK * ratio);
    const hasBricks = !this.isMaze && size >= SMALLEST_BRICK * ratio;
    this.cells.forEach((cell, square) => {
      const [x, y] = [(square % this.width) * size, Math.floor(square / this.width) * size];
      if (!(cell || !this.inside.size || this.inside.has(square))) return;
      pen.fillStyle = cell & WALL ? wall : floor;
      pen.fillRect(x, y, side, side);
      if (hasBricks) stamp(cell & WALL ? "bricks" : "tile", x, y);
      if (cell & WALL && !(this.cells[square + this.width] & WALL)) {
        pen.fillStyle = face;
        pen.fillRect(x, y + size, size, -Math.floor(size / 6));
      }
      for (const name of this.piecesAt(square, size >= SMALLEST_BRICK * ratio)) stamp(name, x, y);
    });
  }

  drawThin(pen, size, isLarge) {
    const middle = (square) => [((square % this.width) + 0.5) * size, (Math.floor(square / this.width) + 0.5) * size];
    pen.fillStyle = colour("floor");
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    this.cells.forEach((cell, square) => {
      if (!this.isRoom(square) || cell & WALL) return;
      const [x, y] = middle(square);
      for (const [way, [down, right]] of Object.entries(WAYS)) {
        if (this.isOpen(this.beside(square, way))) continue;
        pen.moveTo(x + (right - down) * size, y + (down - right) * size);
        pen.lineTo(x + (right + down) * size, y + (down + right) * size);
      }
    });
    Object.assign(pen, { strokeStyle: colour("text"), lineWidth: Math.max(1.2, 0.16 * size), lineCap: "round" });
    pen.stroke();
    const side = Math.ceil(1.5 * size);
    this.cells.forEach((_, square) => {
      for (const name of this.piecesAt(square, isLarge)) {
        pen.drawImage(sprite(name, side), ...middle(square).map((at) => Math.max(0, at - side / 2)));
      }
    });
  }
}
