// Draws on the board in a scene's own units. Line widths are in CSS pixels unless a name says otherwise.

export const colours = {
  ground: "#f5f3ec", wall: "#273349", start: "#12805c", goal: "#d6336c", blue: "#1c7ed6", orange: "#e8590c", trouble: "#e03131",
};

export class Pen {
  /** Clears a canvas, at the screen's resolution, for a scene that is `side` across. */
  constructor(canvas, side) {
    const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
    this.scale = pixels / side;
    this.context = canvas.getContext("2d");
    this.context.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    this.context.lineJoin = this.context.lineCap = "round";
    this.block(0, 0, side, colours.ground);
  }

  /** Fills a square to whole pixels, so that no seam shows between neighbours. */
  block(x, y, side, colour) {
    const [left, top, right, bottom] = [x, y, x + side, y + side].map((at) => Math.round(at * this.scale) / this.scale);
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, right - left, bottom - top);
  }

  line(points) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    return this;
  }

  polygon(corners) {
    this.line(corners).context.closePath();
    return this;
  }

  square([x, y], half) {
    return this.polygon([[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]]);
  }

  disc([x, y], radius) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /** Writes centred text that is `height` units tall. It is laid out in pixels, as browsers round the size of a font. */
  text(words, [x, y], height, colour) {
    const { context, scale } = this;
    context.save();
    context.resetTransform();
    Object.assign(context, { font: `600 ${height * scale}px sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
    context.fillText(words, x * scale, (y + 0.05 * height) * scale, 1.3 * height * scale);
    context.restore();
  }

  fill(colour) {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }

  stroke(colour, width) {
    return this.strokeInUnits(colour, (width * devicePixelRatio) / this.scale);
  }

  strokeInUnits(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    if (width > 0) this.context.stroke();
    return this;
  }
}
