import { encode } from "../vendor/on-demand/uqr/index.mjs";

// A pixel for each module, black on white in either theme, as cameras expect.
export function drawQrCode(canvas, text) {
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const pen = Object.assign(canvas, { width: size, height: size }).getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "black";
  data.forEach((row, y) => row.forEach((isDark, x) => isDark && pen.fillRect(x, y, 1, 1)));
}

// For paper, which adds its own border.
export const qrModules = (text) => encode(text, { ecc: "L", border: 0 }).data;
