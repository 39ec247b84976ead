// Has a worker measure how much of a room is seen from each of many places.

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = (/** @type {MessageEvent<Float64Array>} */ { data }) => {
  document.querySelector("output")?.append(data.join(" "));
};
const eyes = new Float64Array([2, 5, 5, 5]);
worker.postMessage(eyes, [eyes.buffer]);
