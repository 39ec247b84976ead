// The map and the pictures of the PixiJS and Phaser examples.

export const TILE = 32;

/** `#` is a wall, `T` a tree, `*` a lamp, `g` a guard and `@` the hero. */
export const ROWS = [
  "##############################",
  "#............#...............#",
  "#..T.........#....g......*...#",
  "#......*.....#...............#",
  "#...............T....####....#",
  "#..##...T............#..#....#",
  "#..##........#.......#..#..T.#",
  "#.......@....#.......#.......#",
  "#..T.........#...*...####....#",
  "#......T..g..#...............#",
  "#............######..#########",
  "#....*.......#...............#",
  "#.........T......T.....*..T..#",
  "#............#...............#",
  "##############################",
];

/** The middle of each tile that has this letter. @param {string} letter */
export const placesOf = (letter) =>
  ROWS.flatMap((row, y) =>
    Array.from(row).flatMap((it, x) =>
      it === letter ? { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE } : [],
    ),
  );

/** Paints SVG paths, each in its colour. @type {(size: number[], paths: [string, string][]) => HTMLCanvasElement} */
function paint([width, height], paths) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  for (const [color, path] of paths)
    if (pen) Object.assign(pen, { fillStyle: color }).fill(new Path2D(path));
  return canvas;
}

/** @param {string} coat */
const person = (coat) =>
  paint(
    [18, 34],
    [
      ["#4a4050", "M4 22h4v12H4zM10 22h4v12h-4z"],
      [coat, "M5 10h8l4 3 1 10h-3v2H3v-2H0l1-10z"],
      ["#f0c8a0", "M9 1a5 5 0 1 0 .01 0z"],
      ["#603820", "M4 6a5 6 0 0 1 10 0l-5-2z"],
    ],
  );

export const art = {
  floor: paint(
    [32, 32],
    [
      ["#a8a090", "M0 0h32v32H0z"],
      ["#c4bca8", "M1 1h18v14H1zM21 1h10v14H21zM1 17h9v14H1zM12 17h19v14H12z"],
    ],
  ),
  wall: paint(
    [32, 32],
    [
      ["#585060", "M0 0h32v32H0z"],
      ["#988890", "M1 1h30v9H1zM0 12h15v9H0zM17 12h15v9H17zM1 23h30v8H1z"],
    ],
  ),
  tree: paint(
    [44, 64],
    [
      ["#705038", "M19 46h6v18h-6z"],
      ["#3c8850", "M22 0l12 20h-6l12 16h-8l12 16H0l12-16H4l12-16h-6z"],
      ["#58a860", "M22 0v52H0l12-16H4l12-16h-6z"],
    ],
  ),
  lamp: paint([12, 12], [["#fff0c0", "M6 1a5 5 0 1 0 .01 0z"]]),
  hero: person("#4878e0"),
  guard: person("#d04040"),
};
