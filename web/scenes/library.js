// Loads the WebAssembly that all.cpp is compiled to, and reads what its functions return.

export const wasm = await globalThis.loadLodestar?.().catch(() => undefined);
if (!wasm) {
  document.getElementById("status").textContent = "The library did not load. Build and serve this page with ./dev web.";
  throw new Error("lodestar_scenes.js or its WebAssembly did not load");
}

/** Returns the C string at an address, which is empty for null. */
export const textAt = (address) => wasm.UTF8ToString(address);

/** Copies the `table` of bridge.hpp at an address, as rows of `width` numbers. */
export function rows(address, width) {
  const [count] = new Float64Array(wasm.HEAPU8.buffer, address, 1);
  const numbers = new Float64Array(wasm.HEAPU8.buffer, address + 8, count);
  return Array.from({ length: count / width }, (_, row) => [...numbers.subarray(row * width, (row + 1) * width)]);
}
