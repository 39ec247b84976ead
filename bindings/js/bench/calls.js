// Prints the time of the calls that have no peer, among few crates and among many.

import * as lm from "lightmesh";

const { Fog, Lighting, Occluder, Scene, Shape, Viewport } = lm;

/** The best time of a job in microseconds. @type {(job: () => unknown) => number} */
function best(job) {
  let [least, count] = [Infinity, 1];
  for (const end = performance.now() + 500; performance.now() < end;) {
    const start = performance.now();
    for (let turn = 0; turn < count; turn++) job();
    const time = performance.now() - start;
    if (time < 2) count *= 2;
    else least = Math.min(least, (1000 * time) / count);
  }
  return least;
}

/** A square of crates, with a target beside each and a lamp and a viewer beside every tenth. */
function jobsAmong(/** @type {number} */ count) {
  const side = Math.sqrt(count);
  const places = Array.from({ length: count }, (_, at) => [
    5 * (at % side) + 2 + Math.sin(at),
    5 * Math.floor(at / side) + 2 + Math.cos(3 * at),
  ]);
  const boxes = places.map(([x, y]) => Shape.rectangle([x, y], [x + 1, y + 1]));
  const occluders = boxes.map((box, at) => Occluder.solid(box, { tag: String(at) }));
  /** @type {import("lightmesh").Rect} */
  const bounds = [0, 0, 5 * side, 5 * side];
  const [scene, edited] = [0, 1].map(() => new Scene({ bounds, occluders }));
  const targets = places.map(([x, y]) => ({ position: [x - 0.5, y], radius: 0.3 }));
  const eyes = targets.flatMap(({ position }, at) => (at % 10 ? [] : { position, range: 20 }));
  const [lighting, viewers] = [new Lighting({ lights: eyes }), eyes.map((eye) => ({ eye }))];
  const [viewport, fog, [id]] = [new Viewport(), new Fog(0.5), edited.ids()];
  let turn = 0;
  return {
    isOnWall: () => scene.isOnWall(targets[1].position),
    "view with a clip": () => scene.view({ position: eyes[0].position, clip: [0, 0, 20, 20] }),
    tagged: () => scene.tagged("7"),
    reshape: () => edited.reshape(id, boxes[turn++ % 2]),
    settleIfDue: () => scene.settleIfDue(),
    gaps: () => scene.gaps(0.1),
    "survey, a cell a crate": () => scene.survey(bounds, 5, { range: 20 }),
    perceives: () => lighting.perceives(scene, viewers[0], targets[1]),
    "perceivesEach, a target a crate": () => lighting.perceivesEach(scene, viewers[0], targets),
    whoPerceivesWhom: () => lighting.whoPerceivesWhom(scene, viewers, targets),
    "a viewport's step"() {
      viewport.setViewers([viewers[turn++ % 10]]);
      viewport.explore(lighting, scene, fog);
    },
    "render, 640 × 360": () => lm.render(scene, lighting, [0, 0, 48, 27], [640, 360]),
    "JSON.stringify(scene)": () => JSON.stringify(scene),
    "writeLevel(scene)": () => lm.writeLevel(scene),
  };
}

await lm.init();
const [few, many] = [100, 10_000].map((count) => Object.entries(jobsAmong(count)));
console.log("| call | 100 crates, µs | 10,000 crates, µs |\n|---|--:|--:|");
few.forEach(([name, job], at) => {
  const times = [job, many[at][1]].map((it) => Number(best(it).toPrecision(2)));
  console.log(`| ${name} | ${times.join(" | ")} |`);
});
