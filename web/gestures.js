// Turns the mouse, fingers and arrow keys on the board into edits.

const tapPixels = 16;
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Calls the editor's `paint(from, to)` and `moveEnd(end, cell)` as a gesture goes on, and then its `commit()`, or its
 * `revert()` if the gesture turns out not to be an edit. The editor also has `size()` and `endAt(end)`.
 */
export function listenForGestures(board, markers, editor) {
  let drag = null; // one pointer draws or holds a marker; others do neither

  function cellAt(x, y) {
    const box = board.getBoundingClientRect();
    const along = (offset, length) => Math.floor((offset / length) * editor.size());
    return [along(x - box.left, box.width), along(y - box.top, box.height)];
  }

  function follow(event) {
    if (event.pointerId !== drag?.pointer) return;
    const cell = cellAt(event.clientX, event.clientY);
    drag.hasTravelled ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > tapPixels;
    if (drag.end >= 0) editor.moveEnd(drag.end, cell);
    else editor.paint(drag.cell ?? cell, cell);
    drag.cell = cell;
  }

  /** Two fingers that land together are scrolling or zooming, so the dab that the first one made is taken back. */
  function abandonDab() {
    if (!drag || drag.end >= 0 || drag.hasTravelled) return;
    drag = null;
    editor.revert();
  }

  board.addEventListener("pointerdown", (event) => {
    if (drag || !event.isPrimary) return abandonDab();
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    drag = { pointer: event.pointerId, end: markers.indexOf(event.target), x: event.clientX, y: event.clientY };
    if (drag.end < 0) follow(event);
  });
  board.addEventListener("pointermove", follow);
  board.addEventListener("pointercancel", abandonDab);
  board.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    drag = null;
    editor.commit();
  });

  markers.forEach((marker, end) => {
    marker.addEventListener("keydown", (event) => {
      const step = arrows[event.key];
      if (!step) return;
      event.preventDefault();
      editor.moveEnd(end, editor.endAt(end).map((along, axis) => along + step[axis]));
    });
    marker.addEventListener("keyup", (event) => arrows[event.key] && editor.commit());
  });
}
