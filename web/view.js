// Draws the board: the cells straight from WebAssembly memory, and the path over them at the screen's resolution.
const cells = document.getElementById("cells");
const overlay = document.getElementById("overlay");

/** Draws the map with the first `shown` cells of the trace. */
export function drawCells(wasm, size, shown) {
  if (cells.width !== size) cells.width = cells.height = size;
  const address = wasm._render(shown); // first, as it may grow the memory
  const pixels = new Uint8ClampedArray(wasm.HEAPU8.buffer, address, size * size * 4);
  cells.getContext("2d").putImageData(new ImageData(pixels, size, size), 0, 0);
}

export function clearPath() {
  overlay.getContext("2d").clearRect(0, 0, overlay.width, overlay.height);
}

/** Draws the line that the unit's centre follows, over a band as wide as the unit. */
export function drawPath(wasm, size, unit) {
  const side = Math.round(overlay.clientWidth * devicePixelRatio);
  if (overlay.width !== side || overlay.height !== side) overlay.width = overlay.height = side;
  clearPath();
  const line = new Float64Array(wasm.HEAPU8.buffer, wasm._line_data(), wasm._line_size());
  const scale = side / size;
  const pen = overlay.getContext("2d");
  pen.lineJoin = pen.lineCap = "round";
  pen.beginPath();
  for (let i = 0; i < line.length; i += 2) pen.lineTo((line[i] + 0.5) * scale, (line[i + 1] + 0.5) * scale);
  const stroke = (colour, width) => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  };
  if (unit > 1) stroke("#f0451f40", unit * scale);
  stroke("#f0451f", 3 * devicePixelRatio);
}
