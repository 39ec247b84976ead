import { init, Occluder, Scene, Shape } from "lightmesh/geometry";

// The handler is set at once, or the first message would be lost while the engine loads.
const loading = init().then(() => {
  const pillar = Occluder.solid(Shape.rectangle([4, 4], [6, 6]));
  return new Scene({ bounds: [0, 0, 10, 10], occluders: [pillar] });
});

onmessage = async (/** @type {MessageEvent<Float64Array>} */ { data }) => {
  const areas = (await loading).areas(data);
  postMessage(areas, { transfer: [areas.buffer] });
};
