// node trace_processor.js FOLDER: gives Perfetto's importer the requests on standard input, and
// prints its replies. Its WebAssembly build expects to be a browser's worker.
const fs = require("fs"), path = require("path"), vm = require("vm");
const folder = process.argv[2];
const stored = (name) => fs.readFileSync(path.join(folder, path.basename(name)));
const worker = {
  WorkerGlobalScope: class {}, location: { href: "http://worker/engine.js" },
  XMLHttpRequest: class { open(method, name) { this.response = stored(name); } send() {} },
  console: new console.Console(process.stderr),
  WebAssembly, TypeError, RangeError, Uint8Array, TextDecoder, performance, crypto, setTimeout, clearTimeout, URL,
};
worker.self = worker;
vm.runInNewContext(stored("engine_bundle.js").toString(), worker);
const port = { postMessage: (reply) => process.stdout.write(reply) };
worker.onmessage({ data: port });
// The engine starts by itself, and does not say when it is ready.
process.once("beforeExit", () => port.onmessage({ data: fs.readFileSync(0) }));
