// Runs the encoder's network with ONNX Runtime. It is started from a blob, so it imports no file.

/** @type {any} */
let runtime;
/** @type {any} */
let session;
let turn = Promise.resolve();

self.onmessage = ({ data }) => {
  turn = turn
    .then(() => (data.parts ? start(data.parts) : encode(data)))
    .catch((error) => self.postMessage({ error: String(error) }));
};

/** @param {ArrayBuffer[]} parts */
async function start([script, wasmBinary, network]) {
  runtime = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  // It never fetches that address, but must have one, and can make none from a blob's.
  const wasmPaths = { wasm: "unused.wasm" };
  Object.assign(runtime.env.wasm, { numThreads: 1, wasmBinary, wasmPaths });
  // Optimising would keep every weight as a float, in three times the memory.
  const options = { graphOptimizationLevel: "disabled" };
  session = await runtime.InferenceSession.create(new Uint8Array(network), options);
}

/** @param {{number: number, shape: number[], buffer: ArrayBuffer}} batch */
async function encode({ number, shape, buffer }) {
  const [rows, length, width] = shape;
  const numbers = new Float32Array(buffer);
  const { mean } = await session.run({
    pieces: new runtime.Tensor(numbers.subarray(0, rows * length * width), shape),
    mask: new runtime.Tensor(numbers.subarray(rows * length * width), [rows, length]),
  });
  self.postMessage({ number, means: mean.data.slice().buffer });
}

export {};
