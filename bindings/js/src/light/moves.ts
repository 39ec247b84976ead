import { eye, eyeArgs, type Eye } from "../eye.js";
import { point, type Point, type PointLike } from "../points.js";
import { hit, Scene, type Hit } from "../scene.js";
import { args, boolean, list, option, read, record } from "../wire.js";
import { walker, type Walker } from "./records.g.js";

/** Where a move ended, and what it met. */
export interface Move {
  /** Where the body now is. If nothing was in its way, it is exactly the target. */
  position: Point;
  /** The first wall that was hit: the point of contact, the normal there, and how far the body had gone. */
  hit: Hit | null;
  /** The last wall that was hit. A slide into a corner meets two. */
  lastHit: Hit | null;
  /** Whether the body could not move, being out of bounds, off every floor or walled up in a solid. */
  isStuck: boolean;
}

const [maybeHit, hits] = [option(hit), list(hit)];
const move = record<Move>({ position: point, hit: maybeHit, lastHit: maybeHit, isStuck: boolean });

const moveArgs = (who: Walker, from: PointLike, to: PointLike) =>
  args("walker", walker, who).put("from", point, from).put("to", point, to).done;

/** Walls and solids, ready to answer what can be seen from where, and to stop bodies. */
export class WalkableScene extends Scene {
  /** @internal Errors quote this. */
  static override readonly name: string = "Scene";

  /** Moves a body straight toward `to`, and stops it at the first wall. It never ends on or beyond one. */
  moveAndStop(who: Walker, from: PointLike, to: PointLike): Move {
    return read(move, this.raw.move_body(moveArgs(who, from, to), false));
  }

  /** As `moveAndStop`, but at a wall the body goes on with the part of its motion along the wall. */
  moveAndSlide(who: Walker, from: PointLike, to: PointLike): Move {
    return read(move, this.raw.move_body(moveArgs(who, from, to), true));
  }

  /** The nearest point of any wall or of the bounds within the eye's range, hidden or not. */
  nearestWall(from: Eye): Hit | null {
    return read(maybeHit, this.raw.nearest_wall(eyeArgs(from)));
  }

  /** Every wall that a ray crosses within the eye's range and that would stop it, nearest first. */
  raycastAll(from: Eye, direction: PointLike): Hit[] {
    const all = args("eye", eye, from).put("direction", point, direction);
    return read(hits, this.raw.raycast_all(all.done));
  }
}
