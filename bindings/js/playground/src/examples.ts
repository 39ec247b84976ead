// The levels that the playground offers.

import { Color, Level, Occluder, readLevel, Shape, Texture } from "lightmesh";
import type { Background, FullLight, Point } from "lightmesh";
import templeJson from "../../../../examples/temple.json?raw";
import campfireJson from "../../../../examples/village/campfire.json?raw";
import villageJson from "../../../../examples/village/village.json?raw";
import { context } from "./page.js";
import {
  FLICKER,
  newWork,
  withLamp,
  withLevel,
  type Motion,
  type Wall,
  type Work,
} from "./work.js";

const PICTURES = import.meta.glob<string>("../../../../examples/village/*.png", {
  query: "?url",
  import: "default",
  eager: true,
});

/** A floor of stones, in courses. */
function flagstones(side: number): Background {
  const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
  const pen = context(canvas);
  pen.fillStyle = "#9c9a9c";
  pen.fillRect(0, 0, 256, 256);
  for (let row = 0; row < 8; row++) {
    for (let column = -1; column < 4; column++) {
      const shade = 70 + ((((column + 4) % 4) * 7 + row * row * 3) % 9);
      pen.fillStyle = `hsl(30 4% ${String(shade)}%)`;
      pen.beginPath();
      pen.roundRect(64 * column + 32 * (row % 2) + 1, 32 * row + 1, 62, 30, 3);
      pen.fill();
    }
  }
  const picture = Texture.fromPixels(pen.getImageData(0, 0, 256, 256));
  return { area: [0, 0, side, side], picture, repeats: true };
}

type Lamp = [
  position: Point,
  color: string,
  range: number,
  motion: Motion,
  more?: Partial<FullLight>,
];

function lit(work: Work, lamps: Lamp[], doors: [Point, Point][], stone: number): Work {
  const added = doors.map((ends) => Occluder.wall(Shape.segment(...ends), { door: true }) as Wall);
  const occluders = [...work.level.occluders, ...added];
  work = withLevel(work, {
    occluders,
    background: flagstones(stone),
    ambient: Color.linear("#242a44"),
  });
  for (const [position, color, range, motion, more] of lamps) {
    work = withLamp(work, position, { color: Color.linear(color), range, ...more }, motion);
  }
  return work;
}

function temple(): Work {
  const { level } = readLevel({ "temple.json": templeJson });
  // With fewer corners, the triangles and the rays can be told apart.
  for (const it of level.occluders) it.shape = Shape.simplified(it.shape, 0.1);
  const beam = { spot: { inner: 0.45, outer: 0.8 }, intensity: 3.5, facing: 2.2 };
  const lamps: Lamp[] = [
    [
      [48, 27],
      "#ffb866",
      52,
      "orbit",
      { intensity: 3.2, sourceRadius: 0.15, falloff: "inverseSquare" },
    ],
    [[11, 42], "#5aa9ff", 30, "orbit", { intensity: 2.4, falloff: "inverseSquare" }],
    [
      [84, 39],
      "#ff5f8f",
      36,
      null,
      { flicker: FLICKER, intensity: 2.6, sourceRadius: 0.3, falloff: "inverseSquare" },
    ],
    [[85, 11], "#63f0c8", 36, "spin", beam],
    [[14, 13], "#b18cff", 22, null, { flicker: FLICKER, intensity: 1.8, falloff: "inverseSquare" }],
  ];
  const doors: [Point, Point][] = [
    [
      [9, 22.6],
      [14, 22.6],
    ],
    [
      [88, 22.6],
      [96, 22.6],
    ],
  ];
  return lit(newWork("temple", level, [45, 25]), lamps, doors, 12);
}

const DUNGEON = `
################################
#......#########.......#########
#......#########..#.#..###.....#
#..*......|.........*....|..*..#
#......#########..#.#..###.....#
#......#########.......####-####
###-###############-#######.####
###.#######.............###.####
###.#######..#...#...#..###.####
#......|.........*..........####
#.##.######..#...#...#..###.####
#.##.######.............###-####
#.##.############-#######......#
#....####......##.#######.#..#.#
##.######..*...|..#######...*..#
##.............##.......|.#..#.#
#########......##########......#
################################`;

function dungeon(): Work {
  const rows = DUNGEON.trim().split("\n");
  const text = JSON.stringify({ bounds: [0, 0, 32, 18], y_down: true, cell: 1 });
  const work = newWork("dungeon", readLevel({ "dungeon.json": text }).level, [2.5, 2.5]);
  const [lamps, doors]: [Lamp[], [Point, Point][]] = [[], []];
  const solid = Uint8Array.from(rows.join(""), (mark, index) => {
    const [x, y] = [index % 32, Math.floor(index / 32)];
    const torch = {
      sourceRadius: 0.08,
      soak: 0.6,
      flicker: FLICKER,
      intensity: 3,
      falloff: "inverseSquare",
    } as const;
    if (mark === "*") lamps.push([[x + 0.5, y + 0.5], "#ffab55", 12, null, torch]);
    if (mark === "|")
      doors.push([
        [x + 0.5, y],
        [x + 0.5, y + 1],
      ]);
    if (mark === "-")
      doors.push([
        [x, y + 0.5],
        [x + 1, y + 0.5],
      ]);
    return mark === "#" ? 1 : 0;
  });
  return lit({ ...work, tiles: { ...work.tiles, solid } }, lamps, doors, 4);
}

/** A level that is painted with the village's pictures. */
async function painted(name: string, text: string, start: Point): Promise<Work> {
  const fetched = async ([path, url]: [string, string]) =>
    [path.replace(/.*\//, ""), await (await fetch(url)).arrayBuffer()] as const;
  const named = Object.entries(PICTURES).filter(([path]) =>
    text.includes(path.replace(/.*\//, "")),
  );
  const pictures = Object.fromEntries(await Promise.all(named.map(fetched)));
  const { level } = readLevel({ "level.json": text, ...pictures });
  // Outlines would spoil the painting.
  return { ...newWork(name, level, start), showsWalls: false };
}

const campfire = () => painted("campfire", campfireJson, [11, 2.5]);
const village = () => painted("village", villageJson, [21, 12]);

function empty(): Work {
  const work = newWork("map", Level.of({ bounds: [0, 0, 48, 27], cell: 1 }), [20.5, 13.5]);
  return lit(work, [[[24, 13.5], "#ffb866", 24, null]], [], 6);
}

type Example = () => Work | Promise<Work>;
export const EXAMPLES: Record<string, Example> = { campfire, temple, village, dungeon, empty };
