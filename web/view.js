// Draws the board: the cells at one pixel each, and the paths and bodies over them at the screen's resolution.
const cells = document.getElementById("cells");
const overlay = document.getElementById("overlay");

export const markers = [document.getElementById("start"), document.getElementById("goal")];

export function drawCells(image) {
  if (cells.width !== image.width) cells.width = cells.height = image.width;
  cells.getContext("2d").putImageData(image, 0, 0);
}

/** Puts the markers on the ends. They are hollow for a large unit, so that its body shows. */
export function placeMarkers(ends, bodies, size, unit) {
  markers.forEach((marker, end) => {
    [marker.style.left, marker.style.top] = ends[end].map((along) => `${(100 * (along + 0.5)) / size}%`);
    marker.classList.toggle("hollow", unit > 1);
    marker.classList.toggle("cramped", !bodies[end].fits);
  });
}

/** Draws the unit at both ends and, unless `showsPaths` is false, the line that its centre follows. */
export function drawOverlay({ route, smoothed, shortest }, size, unit, showsPaths = true) {
  const side = Math.round(overlay.clientWidth * devicePixelRatio);
  if (overlay.width !== side || overlay.height !== side) overlay.width = overlay.height = side;
  const scale = side / size;
  const pen = overlay.getContext("2d");
  pen.clearRect(0, 0, side, side);
  pen.lineJoin = pen.lineCap = "round";

  function stroke(colour, pixels, dashes = []) {
    pen.strokeStyle = colour;
    pen.lineWidth = pixels * devicePixelRatio;
    pen.setLineDash(dashes.map((length) => length * devicePixelRatio));
    pen.stroke();
  }

  function follow(line) {
    pen.beginPath();
    for (let i = 0; i < line.length; i += 2) pen.lineTo((line[i] + 0.5) * scale, (line[i + 1] + 0.5) * scale);
  }

  if (showsPaths) {
    follow((smoothed ?? route).line);
    if (unit > 1) stroke("#f0451f40", (unit * scale) / devicePixelRatio);
    stroke("#f0451f", 3);
    follow(shortest?.line ?? []);
    stroke("#10206b", 2, [4, 5]);
  }
  if (unit === 1) return;
  route.bodies.forEach(({ fits, place: [x, y] }, end) => {
    const colour = fits ? getComputedStyle(markers[end]).getPropertyValue("--colour") : "#ff2d2d";
    pen.beginPath();
    pen.rect(x * scale, y * scale, unit * scale, unit * scale);
    stroke(colour, 2, fits ? [] : [4, 4]);
    if (!fits) return;
    pen.fillStyle = colour;
    pen.globalAlpha = 0.6;
    pen.fill();
    pen.globalAlpha = 1;
  });
}
