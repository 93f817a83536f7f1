// Serves build/web on loopback only. As a program it takes the port as its argument.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

const folder = new URL("../build/web/", import.meta.url);
const types = { html: "text/html", css: "text/css", js: "text/javascript", wasm: "application/wasm" };

async function answer(request, response) {
  const path = request.url.split("?")[0];
  const [, name, type] = /^\/((?:scenes\/)?\w+\.(html|css|js|wasm))$/.exec(path === "/" ? "/index.html" : path) ?? [];
  const body = name && (await readFile(new URL(name, folder)).catch(() => null));
  if (!body) return response.writeHead(404).end("Not found\n");
  response.writeHead(200, {
    "Content-Type": types[type],
    "Cache-Control": "no-cache",
    // An isolated page gets a clock fine enough to time a query.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  });
  response.end(body);
}

/** Resolves to the server and its address. Port 0 takes any free one. */
export function serve(port) {
  return new Promise((resolve, reject) => {
    const server = createServer(answer).on("error", reject);
    server.listen(port, "127.0.0.1", () => resolve({ server, url: `http://127.0.0.1:${server.address().port}/` }));
  });
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  try {
    const { url } = await serve(Number(process.argv[2] ?? 8080));
    console.log(`The playground is at ${url} (Ctrl-C stops it)`);
  } catch (error) {
    console.error(`${error.message}\nChoose a free port from 1 to 65535: ./dev web PORT`);
    process.exitCode = 1;
  }
}
