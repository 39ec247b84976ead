// Lights what the pointer sees with a textured mesh.

import { init, Occluder, Scene, Shape } from "lightmesh/geometry";
import { Application, FillGradient, Graphics, Mesh, MeshGeometry } from "pixi.js";

async function main() {
  const app = new Application();
  await Promise.all([init(), app.init({ width: 640, height: 400, background: "#101020" })]);
  document.body.append(app.canvas);

  const crate = Shape.rectangle([380, 160], [440, 240]);
  const scene = new Scene({ occluders: [Occluder.solid(crate)] });

  // A fan's texture coordinates put the eye in the middle of the picture, and its range on the rim.
  const colorStops = [
    { offset: 0, color: "#ffc060" },
    { offset: 1, color: "#101020" },
  ];
  const glow = new FillGradient({ type: "radial", colorStops });
  glow.buildGradient();
  const geometry = new MeshGeometry({});
  app.stage.addChild(new Mesh({ geometry, texture: glow.texture }));
  app.stage.addChild(new Graphics().poly([...Shape.rings(crate)[0]]).fill("#506080"));

  /** @param {import("lightmesh/geometry").PointLike} position */
  const shine = (position) => {
    const { positions, uvs, indices } = scene.view({ position, range: 400 }).fan();
    Object.assign(geometry, { positions, uvs, indices });
  };
  app.stage.eventMode = "static";
  app.stage.on("globalpointermove", (event) => {
    shine(event.global);
  });
  shine([300, 200]);
}

void main();
