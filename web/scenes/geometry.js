// Plane geometry for the scenes. A point is an array that begins with x and y.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
export const between = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);
export const hundredths = (value) => Math.round(value * 100) / 100;
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** Returns the direction from one point to another, in whole degrees from 0 to 359. */
export const bearing = ([ax, ay], [bx, by]) => (Math.round((Math.atan2(by - ay, bx - ax) * 180) / Math.PI) + 360) % 360;

export const ahead = ([x, y], degrees, length) => [
  x + length * Math.cos(radians(degrees)),
  y + length * Math.sin(radians(degrees)),
];

export const lengthOf = (line) => line.slice(1).reduce((sum, point, i) => sum + distance(line[i], point), 0);

/** Returns the place that is `length` along a line, or its end. Any numbers after x and y are interpolated too. */
export function along(line, length) {
  for (let i = 1; i < line.length; ++i) {
    const piece = distance(line[i - 1], line[i]);
    if (length < piece) return between(line[i - 1], line[i], length / piece);
    length -= piece;
  }
  return line.at(-1);
}

export function distanceToSegment([x, y], [ax, ay, bx, by]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  return distance([x, y], between([ax, ay], [bx, by], clamp(share || 0, 0, 1)));
}

/** Whether a point is in a convex polygon whose corners run from x towards y. */
export const isInside = ([x, y], corners) =>
  corners.every(([ax, ay], i) => {
    const [bx, by] = corners[(i + 1) % corners.length];
    return (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
  });
