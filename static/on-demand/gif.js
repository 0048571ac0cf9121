// Packs frames into a GIF. Each holds only the pixels that changed, with a palette of its own.
import { applyPalette, GIFEncoder, quantize } from "../vendor/on-demand/gifenc/gifenc.esm.js";

const MOST_PIXELS = 640_000;
const UNCHANGED = 255;
const KEEP_LAST_FRAME = 1;

export function startGif() {
  const encoder = GIFEncoder();
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  // Not a timer, which a hidden tab would stall.
  const turn = new MessageChannel();
  let before;

  function pixelsOf(canvas) {
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (canvas.width * canvas.height)));
    const [width, height] = [canvas.width, canvas.height].map((side) => Math.ceil(side * scale));
    Object.assign(pen.canvas, { width, height });
    pen.drawImage(canvas, 0, 0, width, height);
    return new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
  }

  function add(canvas, delay, done) {
    const pixels = pixelsOf(canvas);
    const changed = [0];
    for (let at = 1; at < pixels.length; at++) if (pixels[at] !== before?.[at]) changed.push(at);
    const colours = new Uint8Array(Uint32Array.from(changed, (at) => pixels[at]).buffer);
    const palette = quantize(colours, UNCHANGED);
    const indices = new Uint8Array(pixels.length).fill(UNCHANGED);
    applyPalette(colours, palette).forEach((index, at) => (indices[changed[at]] = index));
    while (palette.length <= UNCHANGED) palette.push([0, 0, 0]);
    const options = { palette, delay, transparent: Boolean(before), transparentIndex: UNCHANGED, dispose: KEEP_LAST_FRAME };
    encoder.writeFrame(indices, pen.canvas.width, pen.canvas.height, options);
    before = pixels;
    turn.port1.onmessage = () => done(encoder.bytesView().length);
    turn.port2.postMessage(0);
  }

  return { add, finish: () => (encoder.finish(), encoder.bytes()) };
}
