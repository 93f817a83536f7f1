// The calls of playground.cpp, with plain objects in place of addresses in WebAssembly's memory.

/** Loads the library. A cell is [x, y], and a line is x and y of each of its points in one flat list. */
export async function loadLibrary() {
  const wasm = await loadLodestar();

  function received(address) {
    const [length] = new Float64Array(wasm.HEAPU8.buffer, address, 1);
    return Array.from(new Float64Array(wasm.HEAPU8.buffer, address + 8, length));
  }

  function route(address) {
    const [cost, isShortest, expanded, work, time, ...line] = received(address);
    return { cost, isShortest: isShortest === 1, expanded, work, time, line };
  }

  function body(end) {
    const [fits, ...place] = received(wasm._body_at(end));
    return { fits: fits === 1, place };
  }

  return {
    /** Makes a map, and returns a start and a goal that suit it. */
    generate(generator, size, seed) {
      const ends = received(wasm._generate(generator, size, seed));
      return [ends.slice(0, 2), ends.slice(2)];
    },
    choose: wasm._choose,
    drawCell: wasm._draw_cell,
    solve: ([start, goal]) => ({
      ...route(wasm._solve(...start, ...goal)),
      status: wasm.UTF8ToString(wasm._status_name()),
      bodies: [body(0), body(1)],
    }),
    solveExactly: () => route(wasm._solve_exactly()),
    smooth(style) {
      const [cost, ...line] = received(wasm._smooth_path(style));
      return { cost, line };
    },
    trace: wasm._trace,
    /** Returns the map, with the first `shown` cells of the trace. The image lasts until the next call. */
    render(size, shown) {
      const address = wasm._render(shown); // first, as it may grow the memory
      return new ImageData(new Uint8ClampedArray(wasm.HEAPU8.buffer, address, size * size * 4), size, size);
    },
  };
}
