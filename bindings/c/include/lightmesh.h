// Lightmesh: exact 2D visibility, light and shadow. See docs/c.md.
// Generated from bindings/c/src by `cargo run -p bindings-generate`.
//
// A pointer must be valid during the call, and is not kept. It may be NULL where its comment says
// so, or where its count is 0. An output must not overlap another argument.
// A list is written to (items, capacity, count): `count` gets its length, even if it does not fit.
// A handle is freed once, by the `_free` of its type, which also takes NULL.
// Any number of threads may pass a handle as `const` at once.

#ifndef LIGHTMESH_H
#define LIGHTMESH_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// No value, in a field whose comment allows it.
#define LM_NONE (-INFINITY)

// The channel that eyes use unless told otherwise. The 30 bits from 4 up are your own.
#define LM_CHANNELS_SIGHT 1

// The channel that lights use unless told otherwise.
#define LM_CHANNELS_LIGHT 2

// The channel that walkers use unless told otherwise. It is the first of your own.
#define LM_CHANNELS_MOVEMENT 4

// The channel for how far a sound carries. It is the second of your own.
#define LM_CHANNELS_SOUND 8

// Every channel.
#define LM_CHANNELS_ALL 4294967295

// No picture, in a field that holds a texture's number.
#define LM_NO_TEXTURE 4294967295

// A side of a wall, walking from its first point to its last. A closed shape's inside is its left.
enum LmSide
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  LM_SIDE_BOTH,
  LM_SIDE_LEFT,
  LM_SIDE_RIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmSide LmSide;
#else
typedef uint32_t LmSide;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How light weakens. Below, `d` is the distance over the range.
enum LmFalloff
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Full strength up to the range.
  LM_FALLOFF_NONE,
  // `1 - d`.
  LM_FALLOFF_LINEAR,
  // `(1 - d^2)^2`.
  LM_FALLOFF_SMOOTH,
  // `(1 - d^2) / (1 + 25 d^2)`.
  LM_FALLOFF_INVERSE_SQUARE,
  // Full strength up to the light's `bright`, then a quarter.
  LM_FALLOFF_BRIGHT_DIM,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmFalloff LmFalloff;
#else
typedef uint32_t LmFalloff;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shadow that a sprite casts.
enum LmSpriteShadow
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  LM_SPRITE_SHADOW_NONE,
  // The whole picture, turned about the root and stretched along the light.
  LM_SPRITE_SHADOW_TURNED,
  // The base stays where it is, and the top leans along the light.
  LM_SPRITE_SHADOW_PINNED,
  // A dark copy of the picture, as of something flat in the air.
  LM_SPRITE_SHADOW_DROP,
  // A turned one, through a mask that rounds off the corners of its foot.
  LM_SPRITE_SHADOW_ROUND_FOOT,
  // A soft ellipse round the root.
  LM_SPRITE_SHADOW_BLOB,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmSpriteShadow LmSpriteShadow;
#else
typedef uint32_t LmSpriteShadow;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What becomes of light that is brighter than white.
enum LmToneMap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Each component stops at 1.
  LM_TONE_MAP_CLIP,
  // `x / (1 + x)`: gentle, and it never reaches white.
  LM_TONE_MAP_REINHARD,
  // Like film, it keeps dark tones and lets bright colours burn to white.
  LM_TONE_MAP_FILM,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmToneMap LmToneMap;
#else
typedef uint32_t LmToneMap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a call went. After any but the first, `lm_error_message` gives the cause.
enum LmResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  LM_RESULT_OK,
  // A bad number, a size past a limit, or a missing argument.
  LM_RESULT_BAD_VALUE,
  // The occluder or light was removed.
  LM_RESULT_STALE_ID,
  // A buffer is too small. The count that it needs has been written, and nothing else.
  LM_RESULT_TOO_SMALL,
  // A handle was to be changed while another call was using it.
  LM_RESULT_BUSY,
  // A fault in Lightmesh.
  LM_RESULT_PANIC,
  // A level or a picture cannot be read, or is not sound. The message names the place.
  LM_RESULT_BAD_FILE,
  // The job's progress was told to stop.
  LM_RESULT_STOPPED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmResult LmResult;
#else
typedef uint32_t LmResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an occluder's outline encloses.
enum LmBody
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing: the outline is a wall of no thickness.
  LM_BODY_WALL,
  // Solid matter: an eye inside sees nothing.
  LM_BODY_SOLID,
  // Ground to stand on. Once a scene has a floor, all that lies on no floor is solid.
  LM_BODY_FLOOR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmBody LmBody;
#else
typedef uint32_t LmBody;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether an eye could look at all, and if not, why its region is empty.
enum LmStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The eye stands in free space.
  LM_STATUS_OK,
  // The eye is inside a solid, or off every floor.
  LM_STATUS_INSIDE_SOLID,
  // The eye is outside the scene's bounds.
  LM_STATUS_OUTSIDE_BOUNDS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmStatus LmStatus;
#else
typedef uint32_t LmStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an edge of a region runs along.
enum LmEdgeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The lit face of an occluder.
  LM_EDGE_KIND_WALL,
  // A line straight toward or away from the eye, between seen and hidden.
  LM_EDGE_KIND_SHADOW,
  // The limit of the range: an arc round the eye.
  LM_EDGE_KIND_ARC,
  // The scene's bounds.
  LM_EDGE_KIND_BOUNDS,
  // A side of the cone.
  LM_EDGE_KIND_CONE_SIDE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmEdgeKind LmEdgeKind;
#else
typedef uint32_t LmEdgeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a player knows of a place.
enum LmFogState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Never seen.
  LM_FOG_STATE_UNSEEN,
  // Seen before, but not now.
  LM_FOG_STATE_REMEMBERED,
  // Seen now.
  LM_FOG_STATE_IN_VIEW,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmFogState LmFogState;
#else
typedef uint32_t LmFogState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of the meshes that make up a picture.
enum LmLayer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The ground that lights reach, to be added up. A vertex has its light's colour. In UV space
  // the light is at (0.5, 0.5), u grows in the direction that it faces, and its range is 0.5 away.
  LM_LAYER_LIGHTS,
  // The sun's shadows of occluders, in black whose alpha is the shade. u runs from 0 to 1 across
  // the soft fringe, and v is the distance from the edge that casts the shadow.
  LM_LAYER_OUTLINES,
  // The sun's shadows of sprites, in black whose alpha is to be multiplied by the texture's.
  LM_LAYER_SILHOUETTES,
  // The tops of lit solids, in black whose alpha is their shade.
  LM_LAYER_ROOFS,
  // The sprites from back to front. A vertex has the tint, and as its alpha the sprite's shade.
  LM_LAYER_SPRITES,
  // A viewport's viewers, laid out as lights are: red where they see, and green as far as their
  // darkvision. It is empty while the viewport shows everything.
  LM_LAYER_SIGHT,
  // The sun's shadows of glass. A vertex has the colour that the sunlight is multiplied by.
  LM_LAYER_TINTS,
  // Bounced light, to be added to that of the lights. A vertex has the light there as its colour.
  LM_LAYER_BOUNCE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmLayer LmLayer;
#else
typedef uint32_t LmLayer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a card is lit.
enum LmCardKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It lies on the ground, and takes the light and the veil of each pixel.
  LM_CARD_KIND_FLAT,
  // It takes those of its two ends instead.
  LM_CARD_KIND_UPRIGHT,
  // As an upright one, but it leaves the ground's colours as they are: the face of a wall.
  LM_CARD_KIND_FACE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmCardKind LmCardKind;
#else
typedef uint32_t LmCardKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a sensor lies on.
enum LmSurface
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  LM_SURFACE_GROUND,
  LM_SURFACE_ROOF,
  LM_SURFACE_FACADE,
  LM_SURFACE_AIR,
  // It is inside a solid, where no sun comes.
  LM_SURFACE_INDOORS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmSurface LmSurface;
#else
typedef uint32_t LmSurface;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a polygon of WKT or GeoJSON encloses.
enum LmPolygons
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // WKT's rings are walls, and GeoJSON's polygons are solid.
  LM_POLYGONS_USUAL,
  LM_POLYGONS_WALL,
  LM_POLYGONS_SOLID,
  LM_POLYGONS_FLOOR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmPolygons LmPolygons;
#else
typedef uint32_t LmPolygons;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the coordinates of WKT or GeoJSON are.
enum LmCoordinates
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // What they seem.
  LM_COORDINATES_GUESSED,
  // Longitude and latitude, to be projected to metres.
  LM_COORDINATES_DEGREES,
  // Positions on a plane, to be left as they are.
  LM_COORDINATES_PLAIN,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmCoordinates LmCoordinates;
#else
typedef uint32_t LmCoordinates;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a grid is ruled. In the hexagons' names, odd or even says which rows or columns are shifted.
enum LmGridKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  LM_GRID_KIND_SQUARE,
  // No cells: the grid gives only a scale.
  LM_GRID_KIND_GRIDLESS,
  LM_GRID_KIND_HEX_ODD_ROWS,
  LM_GRID_KIND_HEX_EVEN_ROWS,
  LM_GRID_KIND_HEX_ODD_COLUMNS,
  LM_GRID_KIND_HEX_EVEN_COLUMNS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmGridKind LmGridKind;
#else
typedef uint32_t LmGridKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How lit a place is, in a tabletop's terms.
enum LmIllumination
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  LM_ILLUMINATION_DARK,
  LM_ILLUMINATION_DIM,
  LM_ILLUMINATION_BRIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmIllumination LmIllumination;
#else
typedef uint32_t LmIllumination;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Some cells of a lattice, row by row. An eye can stand at the centre of each.
typedef struct LmCells LmCells;

// Places just outside the corners that jut, and the straight moves between them.
typedef struct LmCornerGraph LmCornerGraph;

// What one player or team sees now, and what they remember, in square cells with a corner at the
// origin. A cell is remembered only once all of it has been seen at one time.
typedef struct LmFog LmFog;

// Which cells see which. Its nodes are their places among the cells.
typedef struct LmGraph LmGraph;

// All that a level file holds, whatever its format, and what its reader has to say about it.
typedef struct LmLevel LmLevel;

// Lights, the sun and sprites, with the shadows that they cast in a scene. A shadow is cast again
// only after its light has moved or a wall in its range has changed.
typedef struct LmLighting LmLighting;

// Finds shortest paths for one kind of walker. It keeps what it learns of a scene's corners, and
// follows the scene's edits. Each thread needs its own.
typedef struct LmPathfinder LmPathfinder;

// Lets another thread watch a long job, or stop it. Any call that takes one also takes NULL.
typedef struct LmProgress LmProgress;

// All that one eye sees. Keep one and refill it, so that its memory is reused.
typedef struct LmRegion LmRegion;

// Draws pictures on all cores. Keep one from picture to picture, so that its buffers stay warm.
typedef struct LmRenderer LmRenderer;

// Walls and solids, ready to answer what can be seen from where.
typedef struct LmScene LmScene;

// Collects the occluders that a scene starts with.
typedef struct LmSceneBuilder LmSceneBuilder;

// An outline: one open path, or closed rings. A scene copies the shapes that it is given.
typedef struct LmShape LmShape;

// A grid of solid and free tiles that answers what can be seen with nothing to build.
typedef struct LmTileMap LmTileMap;

// The viewers and the meshes of one camera or one player. Any number of viewports share the lights
// and the shadows of a lighting.
typedef struct LmViewport LmViewport;

// A position or a direction. Angles are radians, from +x toward +y.
typedef struct LmPoint {
  double x;
  double y;
} LmPoint;

// An affine map: any mix of moving, turning, scaling, flipping and shearing.
typedef struct LmTransform {
  // Where the direction (1, 0) goes.
  struct LmPoint x_axis;
  // Where the direction (0, 1) goes.
  struct LmPoint y_axis;
  // Where the origin goes.
  struct LmPoint translation;
} LmTransform;

// A colour or an amount of light, in linear sRGB. White is 1; light may be brighter.
typedef struct LmColor {
  float r;
  float g;
  float b;
} LmColor;

// Bytes that you own, and free with `lm_bytes_free`. A 0 follows the last, so text is a C string
// in UTF-8. A call that fails gives NULL.
typedef struct LmBytes {
  uint8_t *data;
  size_t count;
} LmBytes;

// What an occluder blocks. The default blocks everything, from both sides.
// Start from `lm_rules_default`.
typedef struct LmRules {
  // The channels that it blocks.
  uint32_t blocks;
  // Of those, the channels on which it is terrain: a line passes the first terrain wall that it
  // crosses and stops at the second, so a thicket is seen into but not through.
  uint32_t terrain;
  // If set, it blocks only eyes that stand on this side.
  LmSide one_way;
  // A lit solid blocks where a line leaves it, so it shades only what lies behind it.
  bool lit;
  // Marks it as a door, for editors and files. Any occluder can be opened.
  bool door;
  // While open, it blocks nothing.
  bool open;
  // The height of its underside: above 0 it floats.
  double base;
  // The height of its top, infinite by default. A line at that height or above passes over it.
  double height;
  // Makes it glass, water or foliage, which stops neither sight nor light. It multiplies the
  // light that crosses a wall, or enters a solid, by this colour. `LM_NONE` in all three parts
  // leaves it unset.
  struct LmColor tint;
  // In three-quarter view, how far up the screen the art shows its front. That much is lit from
  // the ground before each edge that faces down the screen.
  double face;
  // With bounced light, the share of each colour that it gives back. Each is below 1. `LM_NONE`
  // in all three parts leaves it unset.
  struct LmColor reflects;
  // With bounced light, the light that it gives off itself.
  struct LmColor emits;
  // The channels on which a thin wall lets through a source that is nearer to it than the
  // threshold, as a window does. It always stops walkers, the sun and bounced light.
  uint32_t proximity;
  // The channels on which a thin wall lets through a source that is farther than the threshold.
  uint32_t reverse_proximity;
  // The threshold for sight, and for your own channels. At 0 nothing gets through.
  double sight_threshold;
  // The threshold for light.
  double light_threshold;
  // The threshold for sound.
  double sound_threshold;
  // Whether a source gets less far past the wall the nearer it is to the threshold.
  bool attenuation;
  // Marks a door that players are not told of.
  bool secret;
  // Marks a door as locked. The engine only keeps it.
  bool locked;
} LmRules;

// Names an occluder in a scene. After it is removed, the id never names another. Zero is none.
typedef struct LmOccluderId {
  uint64_t bits;
} LmOccluderId;

// An upright rectangle.
typedef struct LmRect {
  struct LmPoint min;
  struct LmPoint max;
} LmRect;

// Where a view is taken from, and what limits it.
// Start from `lm_eye_at`.
typedef struct LmEye {
  // Where it stands.
  struct LmPoint position;
  // How far it sees, if not as far as the bounds. Infinity is as far as the bounds.
  double range;
  // The direction in which it looks, in radians.
  double facing;
  // The whole width of its cone in radians. A full turn or more sees all round.
  double fov;
  // How high above the ground it is.
  double height;
  // It is stopped by walls that block any of these.
  uint32_t channels;
  // How far the chords of an outline or a mesh may lie inside the arcs that they stand for. The
  // default is 1/2000 of the range. 0 gives that.
  double arc_tolerance;
  // Where it stands on a thin wall, a direction toward the only side that it sees. Zero is none.
  struct LmPoint mount;
  // Occluders that it sees through, such as its own body. This is one of them, or zero.
  struct LmOccluderId ignored;
  // Any more of them.
  const struct LmOccluderId *also_ignored;
  size_t also_ignored_count;
  // It sees nothing outside this rectangle, as if the scene had these bounds. Zeroes are none.
  struct LmRect clip;
  // How high the things are that it looks for. By default they are level with it. Otherwise its
  // region lacks the dead ground behind low walls, and may have holes. `LM_NONE` leaves it
  // unset.
  double target_height;
} LmEye;

// A point or spot light.
// Start from `lm_light_at`.
typedef struct LmLight {
  // Where it stands.
  struct LmPoint position;
  // How far it reaches.
  double range;
  // Its colour. The default is white.
  struct LmColor color;
  // What the colour is multiplied by. The default is 1; 0 switches it off.
  float intensity;
  // How it weakens with distance.
  LmFalloff falloff;
  // The radius of bright light, for the falloff that has one.
  double bright;
  // The radius of the disc that shines. At 0, the default, shadows are hard.
  double source_radius;
  // The direction of its cone and of its cookie's rightward axis, in radians.
  double facing;
  // Its cone, unless it shines all round. This is its whole width, or infinity.
  double spot_outer;
  // The whole width of the cone within which it is at full strength.
  double spot_inner;
  // A picture that tints it, stretched over the square round its range. It is a texture's
  // number, or `LM_NO_TEXTURE`.
  uint32_t cookie;
  // It is stopped by walls that block any of these. With none it casts no shadows.
  uint32_t channels;
  // How high it hangs. The shadows of lower occluders end, and it shines down on normal maps.
  double height;
  // How deep it soaks into the solids that it strikes, straight in from each lit face.
  double soak;
  // Where it stands on a thin wall, the side that it lights. Zero is none.
  struct LmPoint mount;
  // Occluders that it shines through, such as whoever carries it. This is one of them, or zero.
  struct LmOccluderId ignored;
  // Any more of them.
  const struct LmOccluderId *also_ignored;
  size_t also_ignored_count;
  // Whether it is only drawn, like a guard's cone: no question counts it, and no fog.
  bool for_show;
  // Whether sprites cast their shapes from it, as they do by default.
  bool silhouettes;
  // The share of its light that also shows in the air, whatever the colour of the ground.
  float haze;
  // The most of its strength that it loses as it wavers, from 0 to 1. It follows the lighting's
  // time.
  float flicker;
  // Whether it is a source of darkness. It takes away the share of all light that it would add
  // to white, whatever its colour. From a half on, darkvision fails too.
  bool darkness;
} LmLight;

// Parallel light from a height in the sky, whose shadows end.
// Start from `lm_sun_at`.
typedef struct LmSun {
  // The direction in which shadows fall, in radians.
  double shadow_direction;
  // Its angle above the horizon in radians, from -pi/2 to pi/2. Below 0 it gives no light.
  double elevation;
  // Its colour. The default is white.
  struct LmColor color;
  // What the colour is multiplied by. The default is 1.
  float intensity;
  // The width of the soft fringe round the shadows of outlines and sprites. The default is 0.
  double softness;
  // Shadows fade as `1 - saturate(distance * falloff)`. The default is 0.
  double falloff;
  // The length at which shadows are cut short. The default is infinite.
  double max_length;
  // The height that stands in for an occluder's infinite one. It too is infinite by default, and
  // then such a shadow crosses the whole scene.
  double default_height;
  // How outlines become shadows. If set, each is its convex hull: fewer triangles, but hollows
  // are filled.
  bool hull;
  // Occluders cast shadows if they block any of these. The default is `LIGHT`.
  uint32_t channels;
  // Its alpha is the shade across the fringe, from inside on the left to outside on the right.
  // It is a texture's number, or `LM_NO_TEXTURE`.
  uint32_t gradient;
  // Its alpha masks each `RoundFoot`, with the root in the middle of its bottom edge. It is a
  // texture's number, or `LM_NO_TEXTURE`.
  uint32_t foot_mask;
  // Its alpha is the shade of each `Blob`. It is a texture's number, or `LM_NO_TEXTURE`.
  uint32_t blob;
  // Whether a `Lighting` only draws it: no question about light counts it.
  bool for_show;
} LmSun;

// A part of a picture, in pixels from its top left corner.
typedef struct LmFrame {
  uint32_t left;
  uint32_t top;
  uint32_t width;
  uint32_t height;
} LmFrame;

// A picture that stands upright on screen, with its root on the ground.
// Start from `lm_sprite_at`.
typedef struct LmSprite {
  // The picture, or the atlas that holds it. It is a texture's number.
  uint32_t texture;
  // Where the root stands.
  struct LmPoint position;
  // Width and height, in the scene's units.
  struct LmPoint size;
  // The part of the texture to show, in pixels: left, top, width and height. Zeroes show all of
  // it.
  struct LmFrame frame;
  // The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right. The
  // default is (0.5, 1).
  struct LmPoint root;
  // Its turn about the root, in radians.
  double angle;
  // Whether it is mirrored about the root: left to right, and top to bottom.
  bool flip_x;
  bool flip_y;
  // What its colours are multiplied by. The default is white.
  struct LmColor tint;
  // Higher layers are drawn over lower ones. Within a layer, a root lower on screen is in front.
  int32_t layer;
  // Its shadow. The default is `PINNED`.
  LmSpriteShadow shadow;
  // A pinned shadow's thickness, from 0 to 1, or the height from which a drop shadow falls.
  double shadow_size;
  // Half a blob's width and half its depth.
  struct LmPoint shadow_radii;
  // How much light its shadow stops, from 0 to 1, the default.
  float shadow_opacity;
  // Whether a flat sprite darkens while its root is in another's shade. An upright one always
  // does.
  bool takes_shade;
  // Whether it stands upright even with no shadow, or with a drop shadow. An upright sprite
  // takes its light from its root, and stays whole; a flat one is lit as the ground is.
  bool upright;
  // A normal map, laid out as its texture is. Red points right and green up the picture. It is a
  // texture's number, or `LM_NO_TEXTURE`.
  uint32_t normals;
  // The colours that it gives off whatever light falls on it, laid out as its texture is. It is
  // a texture's number, or `LM_NO_TEXTURE`.
  uint32_t emissive;
  // What those colours are multiplied by. The default is 1.
  float emission;
} LmSprite;

// The ground that light falls on. Where it has no picture it is white.
// Start from `lm_background_new`.
typedef struct LmBackground {
  // The ground's colour. It is a texture's number, or `LM_NO_TEXTURE`.
  uint32_t picture;
  // The ground's normals: red points right and green up the picture, as in OpenGL. It is a
  // texture's number, or `LM_NO_TEXTURE`.
  uint32_t normals;
  // What the pictures cover, the right way up on screen.
  struct LmRect area;
  // Whether copies of the area pave the whole plane.
  bool repeats;
} LmBackground;

// Light that bounces off walls, comes from walls that glow, or falls from the sky.
// Start from `lm_bounce_default`.
typedef struct LmBounce {
  // The share of each colour that a wall gives back, unless it says otherwise. Each is below 1,
  // and the default is a half.
  struct LmColor reflects;
  // The light from each bearing that meets no wall. The default is black.
  struct LmColor sky;
  // The distance between the places where it is worked out. The default is 1/80 of the level.
  // `LM_NONE` leaves it unset.
  double spacing;
  // Beyond this distance a bearing sees the sky. The default is right across the level.
  // `LM_NONE` leaves it unset.
  double reach;
  // Occluders take part if they block any of these. The default is `LIGHT`; a channel of your
  // own can leave out a crowd that moves.
  uint32_t channels;
} LmBounce;

// An eye that needs light to see by.
// Start from `lm_viewer_new`.
typedef struct LmViewer {
  // Where it looks from, how far, and in what cone.
  struct LmEye eye;
  // The radius within which it needs no light, except in a source of darkness. The default is 0.
  double darkvision;
  // The least luminance by which it sees. The default is 0.05.
  float threshold;
  // In pictures, the outer share of its range over which its view fades. The default is 0.25.
  float fade;
  // In pictures, how deep it sees into solids, so that walls show their faces. The default is 0.
  double soak;
} LmViewer;

// What a `Viewer` may perceive.
// Start from `lm_target_at`.
typedef struct LmTarget {
  // Where its middle stands.
  struct LmPoint position;
  // How high it is looked at. It takes the light at that height. By default it is as high as the
  // viewer looks, and takes the light on the ground. `LM_NONE` leaves it unset.
  double height;
  // Above 0 it is a disc, looked at in its middle and at eight points of its rim. Points that a
  // wall parts from its middle do not count.
  double radius;
  // Its own occluders, which neither hide it nor shade it. This is one of them, or zero.
  struct LmOccluderId ignored;
  // Any more of them.
  const struct LmOccluderId *also_ignored;
  size_t also_ignored_count;
} LmTarget;

// The colours of the fog of war.
// Start from `lm_fog_colors_default`.
typedef struct LmFogColors {
  // Ground that has never been seen. The default is black.
  struct LmColor unseen;
  // The light under which remembered ground is shown, in grey. The default is a dim blue.
  struct LmColor remembered;
  // The least light within a viewer's darkvision.
  struct LmColor darkvision;
} LmFogColors;

// How linear light becomes sRGB pixels. The default changes nothing but the encoding.
// Start from `lm_look_default`.
typedef struct LmLook {
  // What all light is multiplied by, before the tone map.
  float exposure;
  // What becomes of bright light.
  LmToneMap tone_map;
  // Whether bytes are rounded by `threshold`, which hides bands in dark gradients. Black stays
  // black.
  bool dither;
  // The side of the blocks in which the picture is drawn. Above 1 it is pixel art: blocks start
  // at the top left, and those on the right and bottom may be cut short.
  uint32_t pixel_size;
  // Whether the background and the sprites show their nearest pixel and not a blend of four.
  bool crisp;
  // How much of what is brighter than half of white spills over its surroundings.
  float bloom;
} LmLook;

// Turns a sprite's alpha into a `Shape`.
// Start from `lm_tracer_default`.
typedef struct LmTracer {
  // The least alpha that blocks, from 1. The default is 128.
  uint8_t threshold;
  // How many pixels the outline may stray from the pixels' edges. The default is 1.5.
  double tolerance;
  // Whether holes are kept, as they are by default.
  bool holes;
  // Islands and holes of fewer pixels are dropped. The default keeps all.
  uint32_t min_pixels;
  // Gives the convex hull of the opaque pixels instead; it is not simplified.
  bool hull;
  // The point that becomes the origin, as shares of the frame from its top left corner. The
  // default is the middle, (0.5, 0.5); the middle of the bottom edge is (0.5, 1).
  struct LmPoint pivot;
  // Mirrors left and right, about the pivot.
  bool flip_x;
  // Mirrors top and bottom, about the pivot.
  bool flip_y;
  // Whether y grows downward in your world. By default the top of the sprite is toward +y.
  bool y_down;
  // How many pixels make one unit of your world. The default is 1.
  double pixels_per_unit;
} LmTracer;

// A body that moves among walls: a point, or a disc.
// Start from `lm_walker_default`.
typedef struct LmWalker {
  // How far its middle keeps from walls. The default is 0.
  double radius;
  // It is stopped by walls that block any of these. The default is movement.
  uint32_t channels;
  // It passes under what floats at this height or above. By default it passes under all that
  // floats.
  double height;
  // It steps over what is no higher than this. The default is 0.
  double step;
  // Occluders that it passes through, such as its own body. This is one of them, or zero.
  struct LmOccluderId ignored;
  // Any more of them.
  const struct LmOccluderId *also_ignored;
  size_t also_ignored_count;
} LmWalker;

// Where a ray was stopped.
typedef struct LmHit {
  struct LmPoint point;
  // The unit normal of the wall, on the side that the ray came from.
  struct LmPoint normal;
  // How far the ray went.
  double distance;
  // What it hit. Zero for the bounds, and for a ray that is stopped where it starts.
  struct LmOccluderId occluder;
} LmHit;

// One who sees another, as places in their lists.
typedef struct LmSighting {
  uint32_t seer;
  uint32_t seen;
} LmSighting;

// The isovist measures of a region.
typedef struct LmMeasures {
  double area;
  // The length of the whole edge, shadow edges included.
  double perimeter;
  // The length of the shadow edges, behind which something could hide.
  double occlusivity;
  // 1 for a disc, near 0 for a sliver.
  double compactness;
  // The distance from the eye to the region's centroid.
  double drift;
  // The distance to the nearest wall in view. The bounds and the range count as walls.
  double nearest;
  // The distance to the farthest point in view.
  double farthest;
} LmMeasures;

// One edge of a region, which lies on its left.
typedef struct LmEdge {
  struct LmPoint from;
  struct LmPoint to;
  // The angle of an arc; otherwise 0.
  double sweep;
  // The owner of a wall; otherwise zero.
  struct LmOccluderId occluder;
  LmEdgeKind kind;
} LmEdge;

// Your arrays, for triangles to be written into. An array that is NULL is left out. Zero the
// struct, then set the arrays and their capacities.
typedef struct LmMesh {
  // x and y of each vertex.
  float *positions;
  // u and v of each vertex.
  float *uvs;
  // Linear red, green, blue and alpha of each vertex.
  float *colors;
  // Three vertices for each triangle, counter-clockwise where y points up.
  uint32_t *indices;
  // How many vertices the first three arrays have room for.
  size_t vertex_capacity;
  // How many indices there is room for.
  size_t index_capacity;
  // Gives each position a third number, 0.
  bool has_z;
  // Winds the triangles the other way.
  bool clockwise;
  // Set by the call: how many vertices there are, whether or not they fit.
  size_t vertex_count;
  // Set by the call: how many indices there are, whether or not they fit.
  size_t index_count;
  // Set by the call: what has been taken from every position, so that `float` holds far places.
  struct LmPoint origin;
} LmMesh;

// A narrow opening between two walls.
typedef struct LmGap {
  // The end or corner that stops short.
  struct LmPoint from;
  // The nearest point of what it misses.
  struct LmPoint to;
  // A weld of this distance closes it.
  double width;
  // The occluder that stops short.
  struct LmOccluderId occluder;
  // The occluder that it misses, or zero for the bounds.
  struct LmOccluderId misses;
  // Whether it lies at a loose end, which no other wall meets, and not only at corners.
  bool is_at_end;
} LmGap;

// Square cells from the least corner of an area, as many as have their centres in it.
// Start from `lm_lattice_new`.
typedef struct LmLattice {
  // What the cells cover.
  struct LmRect area;
  // The side of a cell.
  double spacing;
  uint32_t columns;
  uint32_t rows;
} LmLattice;

// The column and row of a tile.
typedef struct LmTile {
  uint32_t x;
  uint32_t y;
} LmTile;

// How rays are aimed. Start from `lm_ray_scan_plain`, `lm_ray_scan_bisected` or
// `lm_ray_scan_corners`.
typedef struct LmRayScan {
  // The angle between a ray at a corner and one beside it. 1e-7 suits `double`, 1e-4 `float`.
  double hair;
  // Two hits agree if they lie on one flat surface to within this share of their distance.
  double tolerance;
  // How many rays are spread evenly across the cone.
  uint32_t rays;
  // How many times the gap between two rays that disagree may be halved, up to 32.
  uint32_t depth;
  // Whether rays are also cast at the caster's corners, and beside them.
  bool aims_at_corners;
} LmRayScan;

// What one of your rays met.
typedef struct LmRayHit {
  // How far along the ray it is.
  double distance;
  // The surface's normal, or zero. With normals, one more ray finds a corner exactly.
  struct LmPoint normal;
  // Any number below 2^32 - 4 that tells colliders apart.
  uint32_t collider;
} LmRayHit;

// Whether anything lies within `range` of `from` along the unit vector `direction`; if so, it
// describes the first in `hit`, which starts zeroed. It must not throw or jump out.
typedef bool (*LmCast)(void *context,
                       struct LmPoint from,
                       struct LmPoint direction,
                       double range,
                       struct LmRayHit *hit);

// Geometry that answers rays, such as a physics engine's. All but `cast` may be zero.
typedef struct LmCaster {
  LmCast cast;
  // What `cast` is given.
  void *context;
  // The corners of the colliders near the eye, for a scan that aims at them.
  const struct LmPoint *corners;
  size_t corner_count;
  // The edge of the world. Without it, the eye needs a range.
  const struct LmRect *bounds;
  // Whether the eye is inside a collider. It then gets an empty region that says so.
  bool is_inside;
} LmCaster;

// Names a light. After it is removed, the id never names another. Zero is none.
typedef struct LmLightId {
  uint64_t bits;
} LmLightId;

// What one light adds at a point.
typedef struct LmLightShare {
  struct LmLightId id;
  struct LmColor color;
} LmLightShare;

// Whether the cell with this centre is to be remembered. It must not throw or jump out.
typedef bool (*LmCellTest)(void *context, struct LmPoint center);

// Where a picture of what is remembered lies.
typedef struct LmFogRaster {
  // The area that was asked for, grown to whole cells and by one more.
  struct LmRect area;
  // Its width in cells.
  uint32_t width;
  // Its height in cells.
  uint32_t height;
} LmFogRaster;

// Triangles that share a texture.
typedef struct LmBatch {
  // The number of the picture.
  uint32_t texture;
  // Where they start among the mesh's indices.
  uint32_t start;
  // How many indices they take.
  uint32_t length;
} LmBatch;

// Two floats.
typedef struct LmFloat2 {
  float x;
  float y;
} LmFloat2;

// What a shader needs to know of one light: four RGBA texels of `float`.
typedef struct LmLightData {
  struct LmFloat2 position;
  float range;
  float height;
  // Its colour times its intensity.
  struct LmColor color;
  // The number of its falloff.
  float falloff;
  // The unit vector that it faces along.
  struct LmFloat2 axis;
  // The cosines of half its outer and half its inner angle; (-2, -1) if it has no cone.
  struct LmFloat2 cone;
  // The share of the range that is at full strength.
  float inner;
  // The number of its cookie's texture, or -1.
  float cookie;
  // The share of its light that also shows in the air.
  float haze;
  // What its silhouettes have as their `mask`, or 0 if it has none.
  float mask;
} LmLightData;

// A corner of the ground that a light reaches.
typedef struct LmLightVertex {
  struct LmFloat2 position;
  // The light's place among the light data.
  float light;
  // What the light is multiplied by.
  float weight;
} LmLightVertex;

// A convex quadrilateral over which a light gains or loses a smooth share of its strength. With x
// and y measured from the first corner, t is the numerator `a x + b y + c` over the denominator,
// clamped to 0..1, and the weight is the cubic of t.
typedef struct LmPatch {
  // x and y of four corners, counter-clockwise where y points up.
  float corners[8];
  float numerator[3];
  // The light's place among the light data.
  float light;
  float denominator[3];
  float padding;
  // The coefficients, from the constant up.
  float cubic[4];
  // Fades it out across the end of a shadow; see docs/rendering.md. With no fade it is 0, 0, 1, 0.
  float fade[4];
} LmPatch;

// What an upright card takes from a place on its root line.
typedef struct LmCardLight {
  // All the light, ambient light and darkvision included.
  struct LmColor light;
  // For a normal n of its map, the light gains `tilt_x n.x + tilt_y n.y + tilt_z (n.z - 1)`. Of a
  // flat card, the red and green of the first two are the directions of its picture's right and top.
  struct LmColor tilt_x;
  struct LmColor tilt_y;
  struct LmColor tilt_z;
  // The lamps' haze.
  struct LmColor haze;
  // How much of it the viewers see, from 0 to 1.
  float seen;
  // How much of it they remember.
  float known;
} LmCardLight;

// A parallelogram: a sprite, or a slice of a wide sprite or of a wall's face.
typedef struct LmCard {
  LmCardKind kind;
  // The number of its picture.
  uint32_t texture;
  // The number of its normal map, or `LM_NO_TEXTURE`.
  uint32_t normals;
  // The number of its emissive picture, or `LM_NO_TEXTURE`.
  uint32_t emissive;
  // x and y of its picture's top left, top right, bottom right and bottom left, from the origin of
  // the sprites' layer.
  float corners[8];
  // The left, top, right and bottom of the part of its pictures that it shows.
  float uv[4];
  // What a UV is clamped to, so that nothing bleeds in from the rest of an atlas.
  float uv_bounds[4];
  // What its colours are multiplied by.
  struct LmColor tint;
  // What its emissive picture is multiplied by.
  float emission;
  // Of a flat one, the sun's shade on it.
  float shade;
  // What falls on its two sides. In between they are blended.
  struct LmCardLight left;
  struct LmCardLight right;
} LmCard;

// The shadow of one sprite from one lamp. The lamp's light is multiplied by one less the darkest of
// its silhouettes.
typedef struct LmSilhouette {
  // x and y of a convex quadrilateral that holds it, from the origin of the lights' layer.
  float corners[8];
  // a, b and c of three sums `a x + b y + c`, with x and y measured from the first corner. The first
  // two, over the third, are the place in its texture. It lies where the third is at least 1.
  float projection[9];
  // What the texture's alpha is multiplied by, to give the share of the light that it stops.
  float opacity;
  // The number of its picture.
  uint32_t texture;
  // It darkens the lights whose data have this `mask`.
  uint32_t mask;
} LmSilhouette;

// The part of the scene that fills a picture.
typedef struct LmCamera {
  // The point in the middle of the picture.
  struct LmPoint center;
  // The picture's width and height, in the scene's units.
  struct LmPoint size;
  // The direction that points right in the picture.
  double angle;
} LmCamera;

// The light on an upright sprite, as one colour.
typedef struct LmSpriteLight {
  // Its place among the lighting's sprites.
  uint32_t index;
  // How much of it the viewers see, from 0 to 1.
  float seen;
  // What to multiply its sRGB colours by.
  uint8_t r;
  uint8_t g;
  uint8_t b;
} LmSpriteLight;

// How a node lies in its graph, by depthmapX's definitions. A measure that has no value is NaN.
typedef struct LmGraphMeasures {
  // How many nodes it sees.
  double connectivity;
  // The mean number of steps to the other nodes that it reaches.
  double mean_depth;
  // Hillier and Hanson's.
  double integration;
  // Of the shares of those others at each depth.
  double entropy;
  // The share of the pairs of its neighbours that are joined.
  double clustering;
  // The sum, over its neighbours, of 1 over their connectivity.
  double control;
  // Its connectivity over the number of nodes that its neighbours see.
  double controllability;
} LmGraphMeasures;

// The sky over a place on the globe. Start from `lm_sky_over` or `lm_level_sky`.
typedef struct LmSky {
  // The longitude and the latitude, in degrees.
  struct LmPoint place;
  // The unit vector along which true east lies in the scene.
  struct LmPoint east;
  // The same for true north.
  struct LmPoint north;
} LmSky;

// A day of the Gregorian calendar.
typedef struct LmDate {
  int32_t year;
  uint32_t month;
  uint32_t day;
} LmDate;

// One of the sun's positions, and how long it stands for.
typedef struct LmSunStep {
  double shadow_direction;
  double elevation;
  double hours;
} LmSunStep;

// A place at which sunshine is measured.
typedef struct LmSensor {
  struct LmPoint position;
  // How high above the ground it is, if it `has_height`.
  double height;
  // Otherwise it lies on the ground or, within a solid, on its roof.
  bool has_height;
} LmSensor;

// What a sensor measures. Its two times add up to the daylight.
typedef struct LmSunshine {
  double sun_hours;
  double shade_hours;
  // How high above the ground it is.
  double height;
  // The solid that it lies on or in, or zero.
  struct LmOccluderId occluder;
  LmSurface surface;
} LmSunshine;

// What a file cannot say for itself. Zeroes are the defaults.
typedef struct LmOptions {
  // Tiled and LDtk: what blocks, with a line for each. A line is the name of a layer, a class or
  // an IntGrid value, or a custom property as `name=value`; `none` picks nothing.
  const char *walls;
  // LDtk and Foundry: the names of the levels, worlds or scene to read, with a line for each.
  const char *levels;
  // Tiled: the layers whose tiles stand up as sprites, with a line for each.
  const char *upright;
  // Folders whose pictures a written level may hold, besides the level's own, with a line for
  // each. Any other picture is written only as its path.
  const char *picture_roots;
  LmPolygons polygons;
  LmCoordinates coordinates;
  // ROS: whether sight passes through unknown cells.
  bool unknown_is_free;
  // Pictures: whether the light pixels are the walls.
  bool invert;
  // Leaves out the background, the sprites and all else that is only drawn.
  bool skip_pictures;
  // Makes messages spell these options as C# does.
  bool is_csharp;
} LmOptions;

// A file in memory.
typedef struct LmFile {
  const char *name;
  const uint8_t *bytes;
  size_t byte_count;
} LmFile;

// What a level says of itself as a whole.
typedef struct LmLevelInfo {
  // The bounds or, without any, a box round the contents. Zeroes if there are neither.
  struct LmRect frame;
  // The side of a tile, if the level is a grid of them with a corner at the origin; otherwise 0.
  double cell;
  // Whether y grows downward in pictures.
  bool y_down;
} LmLevelInfo;

// Where a move ended, and what it met.
typedef struct LmMove {
  // Where the body now is. If nothing was in its way, it is exactly the target.
  struct LmPoint position;
  // The first wall that was hit: the point of contact, the normal there, and how far the body had gone.
  struct LmHit hit;
  // The last wall that was hit. A slide into a corner meets two.
  struct LmHit last_hit;
  // Whether a wall was hit. If none was, both hits are zeroed.
  bool is_hit;
  // Whether the body could not move, being out of bounds, off every floor or walled up in a solid.
  bool is_stuck;
} LmMove;

// A straight move that hits nothing, as places among the points of a graph of corners.
typedef struct LmLink {
  uint32_t start;
  uint32_t end;
} LmLink;

// The squares or hexagons that a map is played on.
typedef struct LmMapGrid {
  LmGridKind kind;
  // From the middle of one cell to that of its neighbour, in the scene's units.
  double size;
  // The top left of the box round the cell in row 0 and column 0.
  struct LmPoint origin;
  // What one cell measures in the game, such as 5.
  double distance;
} LmMapGrid;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The cause of this thread's last failure, in UTF-8. It is valid until the thread's next.
const char *lm_error_message(void);

// Turns about the origin by `angle`, then moves the origin to `position`.
struct LmTransform lm_transform_pose(struct LmPoint position, double angle);

// A colour from sRGB bytes, as colour pickers give them.
struct LmColor lm_color_srgb(uint8_t r, uint8_t g, uint8_t b);

// Frees bytes, which must be as a call gave them.
void lm_bytes_free(struct LmBytes bytes);

// An `LmRules` with every default.
struct LmRules lm_rules_default(void);

// An `LmEye` with every default.
struct LmEye lm_eye_at(struct LmPoint position);

// An `LmLight` with every default.
struct LmLight lm_light_at(struct LmPoint position, double range);

// An `LmSun` with every default.
struct LmSun lm_sun_at(double shadow_direction, double elevation);

// An `LmSprite` with every default.
struct LmSprite lm_sprite_at(uint32_t texture, struct LmPoint position, struct LmPoint size);

// An `LmBackground` with every default.
struct LmBackground lm_background_new(struct LmRect area);

// An `LmBounce` with every default.
struct LmBounce lm_bounce_default(void);

// An `LmViewer` with every default.
struct LmViewer lm_viewer_new(struct LmEye eye);

// An `LmTarget` with every default.
struct LmTarget lm_target_at(struct LmPoint position);

// An `LmFogColors` with every default.
struct LmFogColors lm_fog_colors_default(void);

// An `LmLook` with every default.
struct LmLook lm_look_default(void);

// An `LmTracer` with every default.
struct LmTracer lm_tracer_default(void);

// An `LmWalker` with every default.
struct LmWalker lm_walker_default(void);

// An open path through `points`.
LmResult lm_shape_polyline(const struct LmPoint *points, size_t count, struct LmShape **shape);

// A closed ring with any holes, each of either winding. `points` holds the outline and then the
// holes, and `hole_starts` the index at which each hole begins.
LmResult lm_shape_polygon(const struct LmPoint *points,
                          size_t count,
                          const uint32_t *hole_starts,
                          size_t hole_count,
                          struct LmShape **shape);

// An upright rectangle.
LmResult lm_shape_rectangle(struct LmRect area, struct LmShape **shape);

// A circle, as a polygon that is nowhere more than `tolerance` inside it.
LmResult lm_shape_circle(struct LmPoint center,
                         double radius,
                         double tolerance,
                         struct LmShape **shape);

// An ellipse whose first radius lies at `angle`, flattened like a circle.
LmResult lm_shape_ellipse(struct LmPoint center,
                          struct LmPoint radii,
                          double angle,
                          double tolerance,
                          struct LmShape **shape);

// All that is within `radius` of the line from `a` to `b`, flattened like a circle.
LmResult lm_shape_capsule(struct LmPoint a,
                          struct LmPoint b,
                          double radius,
                          double tolerance,
                          struct LmShape **shape);

// The outline of a triangle mesh, holes and islands included.
LmResult lm_shape_mesh_outline(const struct LmPoint *positions,
                               size_t position_count,
                               const uint32_t *indices,
                               size_t index_count,
                               struct LmShape **shape);

// The outline of a picture's opaque pixels. `bytes` runs row by row from the top, with either the
// alpha or the RGBA of each pixel. `frame` picks a part of a sheet; it may be NULL.
LmResult lm_shape_trace(const struct LmTracer *tracer,
                        const uint8_t *bytes,
                        size_t byte_count,
                        uint32_t width,
                        uint32_t height,
                        const struct LmFrame *frame,
                        struct LmShape **shape);

// A shape with fewer corners, nowhere more than `tolerance` from `source`.
LmResult lm_shape_simplified(const struct LmShape *source,
                             double tolerance,
                             struct LmShape **shape);

// The smallest convex polygon that holds `source`.
LmResult lm_shape_convex_hull(const struct LmShape *source, struct LmShape **shape);

// Says whether the points were computed as `float`. A scene then seals the gaps that their
// rounding leaves at junctions.
LmResult lm_shape_set_f32(struct LmShape *shape, bool is_f32);

// Whether the shape is rings, and not an open path.
LmResult lm_shape_is_closed(const struct LmShape *shape, bool *is_closed);

// The points of the path, or of one ring after another. Outlines run counter-clockwise and holes
// clockwise.
LmResult lm_shape_points(const struct LmShape *shape,
                         struct LmPoint *points,
                         size_t capacity,
                         size_t *count);

// How many of the shape's points each ring has.
LmResult lm_shape_ring_sizes(const struct LmShape *shape,
                             uint32_t *sizes,
                             size_t capacity,
                             size_t *count);

// Frees a shape.
void lm_shape_free(struct LmShape *shape);

// A small number for indexing your own arrays. Occluders count from 0 in the order that they were
// given, and the number of a removed one is reused. After a ray scan it is the collider's number.
uint32_t lm_occluder_index(struct LmOccluderId id);

// A builder with no occluders.
LmResult lm_scene_builder_new(struct LmSceneBuilder **builder);

// Adds an occluder, and gives the id that it will have. `transform`, `rules` and `id` may be NULL.
LmResult lm_scene_builder_add(struct LmSceneBuilder *builder,
                              const struct LmShape *shape,
                              LmBody body,
                              const struct LmTransform *transform,
                              const struct LmRules *rules,
                              struct LmOccluderId *id);

// Adds an occluder that carries an id of your own. Several may share one; NULL is none.
LmResult lm_scene_builder_add_tagged(struct LmSceneBuilder *builder,
                                     const struct LmShape *shape,
                                     LmBody body,
                                     const struct LmTransform *transform,
                                     const struct LmRules *rules,
                                     const char *tag,
                                     struct LmOccluderId *id);

// Builds a scene that ends at `bounds`. If they are NULL, a view needs a range. Every gap up to `weld`
// wide between a wall's end or corner and another wall is sealed. The builder stays as it is.
LmResult lm_scene_builder_build(const struct LmSceneBuilder *builder,
                                const struct LmRect *bounds,
                                double weld,
                                struct LmScene **scene);

// Frees a builder.
void lm_scene_builder_free(struct LmSceneBuilder *builder);

// Adds an occluder, in time for its own edges only. `transform`, `rules` and `id` may be NULL.
LmResult lm_scene_add(struct LmScene *scene,
                      const struct LmShape *shape,
                      LmBody body,
                      const struct LmTransform *transform,
                      const struct LmRules *rules,
                      struct LmOccluderId *id);

// Adds an occluder that carries an id of your own. Several may share one; NULL is none.
LmResult lm_scene_add_tagged(struct LmScene *scene,
                             const struct LmShape *shape,
                             LmBody body,
                             const struct LmTransform *transform,
                             const struct LmRules *rules,
                             const char *tag,
                             struct LmOccluderId *id);

// Removes an occluder.
LmResult lm_scene_remove(struct LmScene *scene, struct LmOccluderId id);

// Moves, turns or scales an occluder: `transform` replaces the one that placed its shape.
LmResult lm_scene_place(struct LmScene *scene,
                        struct LmOccluderId id,
                        const struct LmTransform *transform);

// Gives an occluder another outline. It keeps its id, its transform, its rules and its tag.
LmResult lm_scene_reshape(struct LmScene *scene,
                          struct LmOccluderId id,
                          const struct LmShape *shape);

// Every occluder, in the order of their indices.
LmResult lm_scene_occluders(const struct LmScene *scene,
                            struct LmOccluderId *ids,
                            size_t capacity,
                            size_t *count);

// The occluders that have this tag. It looks at them all.
LmResult lm_scene_tagged(const struct LmScene *scene,
                         const char *tag,
                         struct LmOccluderId *ids,
                         size_t capacity,
                         size_t *count);

// An occluder's tag. Its data are NULL if it has none.
LmResult lm_scene_tag(const struct LmScene *scene, struct LmOccluderId id, struct LmBytes *tag);

// What an occluder encloses, where it stands, and its outline before it is placed. `body` and
// `transform` may be NULL.
LmResult lm_scene_occluder(const struct LmScene *scene,
                           struct LmOccluderId id,
                           LmBody *body,
                           struct LmTransform *transform,
                           struct LmShape **shape);

// What an occluder blocks.
LmResult lm_scene_rules(const struct LmScene *scene, struct LmOccluderId id, struct LmRules *rules);

// Changes what an occluder blocks.
LmResult lm_scene_set_rules(struct LmScene *scene,
                            struct LmOccluderId id,
                            const struct LmRules *rules);

// Opens or shuts a door, or any other occluder.
LmResult lm_scene_set_open(struct LmScene *scene, struct LmOccluderId id, bool open);

// Rebuilds the scene, so that answers come faster once many added or moved occluders are at rest.
LmResult lm_scene_settle(struct LmScene *scene);

// Call this once a frame, after the edits. It settles the scene when enough has lain still to pay
// for that, and says whether it did. `did` may be NULL.
LmResult lm_scene_settle_if_due(struct LmScene *scene, bool *did);

// A number that changes with every edit.
LmResult lm_scene_revision(const struct LmScene *scene, uint64_t *revision);

// Frees a scene.
void lm_scene_free(struct LmScene *scene);

// Replaces `region` with what an eye sees. It allocates only when the region has to grow.
LmResult lm_scene_view(const struct LmScene *scene,
                       const struct LmEye *eye,
                       struct LmRegion *region);

// Whether taking the region's view again would give the same. `false` may be a false alarm.
LmResult lm_scene_is_current(const struct LmScene *scene,
                             const struct LmRegion *region,
                             bool *is_current);

// Whether the eye sees the target, along the line from the eye's height to its target height.
LmResult lm_scene_sees(const struct LmScene *scene,
                       const struct LmEye *eye,
                       struct LmPoint target,
                       bool *sees);

// Whether the eye sees a target at `height`.
LmResult lm_scene_sees_at_height(const struct LmScene *scene,
                                 const struct LmEye *eye,
                                 struct LmPoint target,
                                 double height,
                                 bool *sees);

// Whether the eye is inside a solid, off every floor or outside the bounds.
LmResult lm_scene_is_solid(const struct LmScene *scene, const struct LmEye *eye, bool *is_solid);

// Whether the eye stands on a wall, a solid's edge or the bounds. On a thin wall it sees both sides.
LmResult lm_scene_is_on_wall(const struct LmScene *scene,
                             const struct LmEye *eye,
                             bool *is_on_wall);

// The first thing within the eye's range that stops a ray. `hit` is zeroed if there is none.
LmResult lm_scene_raycast(const struct LmScene *scene,
                          const struct LmEye *eye,
                          struct LmPoint direction,
                          bool *is_hit,
                          struct LmHit *hit);

// The places in `targets` of those that the eye sees, in rising order.
LmResult lm_scene_visible_targets(const struct LmScene *scene,
                                  const struct LmEye *eye,
                                  const struct LmPoint *targets,
                                  size_t target_count,
                                  uint32_t *places,
                                  size_t capacity,
                                  size_t *count);

// Every agent that sees another, in rising order. It uses all cores.
LmResult lm_scene_who_sees_whom(const struct LmScene *scene,
                                const struct LmEye *agents,
                                size_t agent_count,
                                struct LmSighting *sightings,
                                size_t capacity,
                                size_t *count);

// For each of `count` eyes, whether it sees the target in the same place. It uses all cores.
LmResult lm_scene_sees_each(const struct LmScene *scene,
                            const struct LmEye *eyes,
                            const struct LmPoint *targets,
                            size_t count,
                            bool *sees);

// The measures of the view from each of `count` eyes. It uses all cores.
LmResult lm_scene_measures(const struct LmScene *scene,
                           const struct LmEye *eyes,
                           size_t count,
                           struct LmMeasures *measures);

// An empty region.
LmResult lm_region_new(struct LmRegion **region);

// Whether the eye could look at all.
LmResult lm_region_status(const struct LmRegion *region, LmStatus *status);

// The area, with true arcs.
LmResult lm_region_area(const struct LmRegion *region, double *area);

// All the isovist measures.
LmResult lm_region_measures(const struct LmRegion *region, struct LmMeasures *measures);

// Whether `point` is seen, the region's edge included.
LmResult lm_region_contains(const struct LmRegion *region, struct LmPoint point, bool *contains);

// For each of `count` points, whether it is seen.
LmResult lm_region_contains_each(const struct LmRegion *region,
                                 const struct LmPoint *points,
                                 size_t count,
                                 bool *contains);

// The share of a shape that is in view, from 0 to 1: of its area, or of an open path's length.
LmResult lm_region_visible_fraction(const struct LmRegion *region,
                                    const struct LmShape *shape,
                                    double *fraction);

// The share of a true disc that is in view, from 0 to 1.
LmResult lm_region_visible_fraction_of_circle(const struct LmRegion *region,
                                              struct LmPoint center,
                                              double radius,
                                              double *fraction);

// The distances along `count` evenly spread bearings: all round from the facing, or across the
// cone from its right side to its left.
LmResult lm_region_range_scan(const struct LmRegion *region, double *distances, size_t count);

// What each beam of a range scan hits: zero if the range or the bounds end it.
LmResult lm_region_range_scan_hits(const struct LmRegion *region,
                                   struct LmOccluderId *hits,
                                   size_t count);

// The direction from the eye to the region's centroid, from 0 to a full turn. If there is none, NaN.
LmResult lm_region_drift_angle(const struct LmRegion *region,
                               double *angle);

// The corners, counter-clockwise, with arcs flattened. The first is not repeated.
LmResult lm_region_outline(const struct LmRegion *region,
                           struct LmPoint *points,
                           size_t capacity,
                           size_t *count);

// The edges, counter-clockwise, each with what it runs along. Arcs stay whole.
LmResult lm_region_edges(const struct LmRegion *region,
                         struct LmEdge *edges,
                         size_t capacity,
                         size_t *count);

// The region as white triangles round the eye, with `origin` taken from every position. In UV
// space the eye is at (0.5, 0.5), u grows in the direction that it faces, and the range is 0.5 away.
LmResult lm_region_fan(const struct LmRegion *region,
                       struct LmPoint origin,
                       struct LmMesh *mesh);

// The region as polygons, laid out as a union is. Its holes are the dead ground of an eye with a
// target height.
LmResult lm_region_shapes(const struct LmRegion *region, struct LmShape **shape);

// All that any of the regions holds: each outline, followed by its holes. Arcs are flattened.
LmResult lm_region_union(const struct LmRegion *const *regions,
                         size_t count,
                         struct LmShape **shape);

// What every one of the regions holds, laid out as a union is.
LmResult lm_region_intersection(const struct LmRegion *const *regions,
                                size_t count,
                                struct LmShape **shape);

// Frees a region.
void lm_region_free(struct LmRegion *region);

// The gaps up to `width` wide through which sight or light would leak, narrowest first. Doors
// count as shut.
LmResult lm_scene_gaps(const struct LmScene *scene,
                       double width,
                       struct LmGap *gaps,
                       size_t capacity,
                       size_t *count);

// The gaps that are likely slips, and the width that they were sought up to. `width` may be NULL.
LmResult lm_scene_likely_gaps(const struct LmScene *scene,
                              double *width,
                              struct LmGap *gaps,
                              size_t capacity,
                              size_t *count);

// Lays cells of side `spacing` over `area`.
LmResult lm_lattice_new(struct LmRect area, double spacing, struct LmLattice *lattice);

// Lays cells whose centres are the whole multiples of `spacing` in `area`, as depthmapX does.
LmResult lm_lattice_of_multiples(struct LmRect area, double spacing, struct LmLattice *lattice);

// The measures of the view from each cell's centre, row by row from the least y. They are NaN
// where one cannot stand: in a solid, or on a wall. `eye` gives the range, the height and the
// channels, and `count` must be the number of cells. It uses all cores.
LmResult lm_scene_survey(const struct LmScene *scene,
                         const struct LmLattice *lattice,
                         const struct LmEye *eye,
                         struct LmMeasures *measures,
                         size_t count);

// A map whose tile (0, 0) has its least corner at `origin`. `solid` has a byte for each tile, row
// by row, that is 0 if it is free; NULL makes all free. `rules` are for the tiles in a scene, and
// may be NULL.
LmResult lm_tile_map_new(uint32_t width,
                         uint32_t height,
                         const uint8_t *solid,
                         struct LmPoint origin,
                         double tile_size,
                         const struct LmRules *rules,
                         struct LmTileMap **map);

// The part of the world that the map covers.
LmResult lm_tile_map_bounds(const struct LmTileMap *map, struct LmRect *bounds);

// Whether a tile is solid. None outside the map is.
LmResult lm_tile_map_is_solid(const struct LmTileMap *map, struct LmTile tile, bool *is_solid);

// Makes a tile solid or free.
LmResult lm_tile_map_set(struct LmTileMap *map, struct LmTile tile, bool is_solid);

// Replaces `region` with what an eye sees. Tiles block every channel, at every height.
LmResult lm_tile_map_view(const struct LmTileMap *map,
                          const struct LmEye *eye,
                          struct LmRegion *region);

// The tiles seen from the centre of `tile`, within `radius` tiles of it. Sight is mutual.
LmResult lm_tile_map_cells_seen_from(const struct LmTileMap *map,
                                     struct LmTile tile,
                                     double radius,
                                     struct LmTile *tiles,
                                     size_t capacity,
                                     size_t *count);

// The free tiles of which `region` covers any part, and the solid tiles whose sides it lights.
LmResult lm_tile_map_cells_in(const struct LmTileMap *map,
                              const struct LmRegion *region,
                              struct LmTile *tiles,
                              size_t capacity,
                              size_t *count);

// The outline of the solid tiles, with straight runs merged.
LmResult lm_tile_map_shape(const struct LmTileMap *map, struct LmShape **shape);

// Puts the tiles in a scene, or brings them up to date there. A map serves one scene. If `area` is
// not NULL, the scene holds only the chunks of 16 x 16 tiles that it overlaps.
LmResult lm_tile_map_sync(struct LmTileMap *map, struct LmScene *scene, const struct LmRect *area);

// Frees a map. Tiles that it put in a scene stay there.
void lm_tile_map_free(struct LmTileMap *map);

// Even rays alone, their hits joined by straight lines.
struct LmRayScan lm_ray_scan_plain(uint32_t rays);

// Even rays, with each gap between two that disagree halved up to 8 times.
struct LmRayScan lm_ray_scan_bisected(uint32_t rays);

// Rays at each corner and a hair to either side, with some even and bisecting ones.
struct LmRayScan lm_ray_scan_corners(void);

// Replaces `region` with an approximate view, joined up from the rays that `caster` answers. Of
// the eye, only the position, the range, the cone and the arc tolerance count.
LmResult lm_ray_scan_view(const struct LmRayScan *scan,
                          const struct LmCaster *caster,
                          const struct LmEye *eye,
                          struct LmRegion *region);

// No light at all. `y_down` says whether y grows down the screen, and so which way sprites stand.
LmResult lm_lighting_new(bool y_down, struct LmLighting **lighting);

// Adds a light. `id` may be NULL.
LmResult lm_lighting_add(struct LmLighting *lighting,
                         const struct LmLight *light,
                         struct LmLightId *id);

// Replaces a light. A new colour, intensity, falloff or cookie keeps its shadows.
LmResult lm_lighting_set(struct LmLighting *lighting,
                         struct LmLightId id,
                         const struct LmLight *light);

// The light with this id. Of the occluders that it ignores, it gives only the first.
LmResult lm_lighting_light(struct LmLighting *lighting, struct LmLightId id, struct LmLight *light);

// Every light, in the order of adding until one is removed.
LmResult lm_lighting_lights(const struct LmLighting *lighting,
                            struct LmLightId *ids,
                            size_t capacity,
                            size_t *count);

// Removes a light.
LmResult lm_lighting_remove(struct LmLighting *lighting, struct LmLightId id);

// Sets the light that falls everywhere.
LmResult lm_lighting_set_ambient(struct LmLighting *lighting, struct LmColor ambient);

// Adds light everywhere to pictures, so that players can make out a dark level. No question counts
// it, and no fog.
LmResult lm_lighting_set_ambient_for_show(struct LmLighting *lighting, struct LmColor ambient);

// The light that falls everywhere, and that which is only for show. Either pointer may be NULL.
LmResult lm_lighting_ambient(const struct LmLighting *lighting,
                             struct LmColor *ambient,
                             struct LmColor *for_show);

// Whether the ground is more than plain white and, if so, what it is.
LmResult lm_lighting_background(struct LmLighting *lighting,
                                bool *has_background,
                                struct LmBackground *background);

// Sets the ground, or with NULL makes it white.
LmResult lm_lighting_set_background(struct LmLighting *lighting,
                                    const struct LmBackground *background);

// Whether light bounces and, if so, how.
LmResult lm_lighting_bounce(const struct LmLighting *lighting,
                            bool *has_bounce,
                            struct LmBounce *bounce);

// Lets light bounce, walls glow and the sky shine, or with NULL stops that.
LmResult lm_lighting_set_bounce(struct LmLighting *lighting, const struct LmBounce *bounce);

// Sets the time that lights flicker by. The same time always gives the same light.
LmResult lm_lighting_set_time(struct LmLighting *lighting, double seconds);

// All the light on the ground at `point`, but none that is only for show.
LmResult lm_lighting_light_at(struct LmLighting *lighting,
                              const struct LmScene *scene,
                              struct LmPoint point,
                              struct LmColor *light);

// As `lm_lighting_light_at`, this high above the ground.
LmResult lm_lighting_light_at_height(struct LmLighting *lighting,
                                     const struct LmScene *scene,
                                     struct LmPoint point,
                                     double height,
                                     struct LmColor *light);

// The light at each of `count` points. It uses all cores.
LmResult lm_lighting_light_at_each(struct LmLighting *lighting,
                                   const struct LmScene *scene,
                                   const struct LmPoint *points,
                                   size_t count,
                                   struct LmColor *lights);

// The lights that reach `point`, each with what it adds there.
LmResult lm_lighting_lights_at(struct LmLighting *lighting,
                               const struct LmScene *scene,
                               struct LmPoint point,
                               struct LmLightShare *shares,
                               size_t capacity,
                               size_t *count);

// Frees the lighting.
void lm_lighting_free(struct LmLighting *lighting);

// Copies a picture for sprites, cookies and backgrounds, and gives its number. `rgba` has four
// bytes a pixel, row by row from the top.
LmResult lm_lighting_add_texture(struct LmLighting *lighting,
                                 const uint8_t *rgba,
                                 size_t byte_count,
                                 uint32_t width,
                                 uint32_t height,
                                 uint32_t *texture);

// Adds a texture from the bytes of a PNG, JPEG, WebP, GIF, BMP or PGM file, and gives its number.
LmResult lm_lighting_decode_image(struct LmLighting *lighting,
                                  const uint8_t *bytes,
                                  size_t byte_count,
                                  uint32_t *texture);

// The size and the RGBA bytes of a texture, such as one that came with a level. The size is
// written even if the bytes do not fit.
LmResult lm_lighting_texture(const struct LmLighting *lighting,
                             uint32_t texture,
                             uint32_t *width,
                             uint32_t *height,
                             uint8_t *rgba,
                             size_t capacity,
                             size_t *count);

// Whether there is a sun and, if so, the sun.
LmResult lm_lighting_sun(struct LmLighting *lighting, bool *has_sun, struct LmSun *sun);

// Replaces the sun, or with NULL takes it away.
LmResult lm_lighting_set_sun(struct LmLighting *lighting, const struct LmSun *sun);

// The sprites, in the order in which they were given.
LmResult lm_lighting_sprites(struct LmLighting *lighting,
                             struct LmSprite *sprites,
                             size_t capacity,
                             size_t *count);

// Replaces one sprite: to move it, or to show its next frame.
LmResult lm_lighting_set_sprite(struct LmLighting *lighting,
                                uint32_t index,
                                const struct LmSprite *sprite);

// Replaces all the sprites.
LmResult lm_lighting_set_sprites(struct LmLighting *lighting,
                                 const struct LmSprite *sprites,
                                 size_t count);

// The share of sunlight that `point` lacks, from 0 in the open to 1 in full shadow or with no sun.
LmResult lm_lighting_shade(struct LmLighting *lighting,
                           const struct LmScene *scene,
                           struct LmPoint point,
                           float *shade);

// Fog over everything, in cells with sides of `cell_size`.
LmResult lm_fog_new(double cell_size, struct LmFog **fog);

// Reads what `lm_fog_save` gave, in this release or an earlier one, and in any language.
LmResult lm_fog_load(const uint8_t *bytes, size_t byte_count, struct LmFog **fog);

// The side of a cell.
LmResult lm_fog_cell_size(const struct LmFog *fog, double *cell_size);

// A number that grows whenever what is remembered changes. It means nothing to another process.
LmResult lm_fog_revision(const struct LmFog *fog, uint64_t *revision);

// The area of all the remembered cells.
LmResult lm_fog_remembered_area(const struct LmFog *fog, double *area);

// Makes these regions what is in view, in place of the last ones, and remembers them.
LmResult lm_fog_see(struct LmFog *fog, const struct LmRegion *const *regions, size_t count);

// Remembers a region, without putting it in view.
LmResult lm_fog_remember(struct LmFog *fog, const struct LmRegion *region);

// Remembers those cells of a region that `test` accepts: the lit ones, say. It is given `context`,
// and asked only about cells that are not yet remembered.
LmResult lm_fog_remember_where(struct LmFog *fog,
                               const struct LmRegion *region,
                               LmCellTest test,
                               void *context);

// Remembers every cell that lies wholly inside a shape.
LmResult lm_fog_reveal(struct LmFog *fog, const struct LmShape *shape);

// Forgets every cell that a shape reaches into. What is in view stays in view.
LmResult lm_fog_hide(struct LmFog *fog, const struct LmShape *shape);

// Forgets everything, and ends the current views.
LmResult lm_fog_clear(struct LmFog *fog);

// Also remembers all that another fog does. The cell sizes must match.
LmResult lm_fog_merge(struct LmFog *fog, const struct LmFog *other);

// What is known of `point`. Being in view is exact; being remembered goes by its cell.
LmResult lm_fog_state(const struct LmFog *fog, struct LmPoint point, LmFogState *state);

// Whether the cell that holds `point` is remembered.
LmResult lm_fog_remembers(const struct LmFog *fog, struct LmPoint point, bool *remembers);

// What is remembered within `area`: 255 for a remembered cell and 0 for another, row by row from
// the least y. `raster` is written even if the cells do not fit.
LmResult lm_fog_raster(const struct LmFog *fog,
                       struct LmRect area,
                       struct LmFogRaster *raster,
                       uint8_t *cells,
                       size_t capacity,
                       size_t *count);

// All that is remembered. The current views are not saved.
LmResult lm_fog_save(const struct LmFog *fog, struct LmBytes *bytes);

// What has changed since the fog had this revision, for `lm_fog_apply`.
LmResult lm_fog_save_since(const struct LmFog *fog, uint64_t revision, struct LmBytes *bytes);

// Makes the fog remember just what the one that saved `bytes` did, from a whole save or a delta.
// If they are damaged, or an earlier delta is missing, nothing changes.
LmResult lm_fog_apply(struct LmFog *fog, const uint8_t *bytes, size_t byte_count);

// Frees a fog.
void lm_fog_free(struct LmFog *fog);

// Whether some of the target is in the viewer's view, and lit there or within its darkvision.
LmResult lm_lighting_perceives(struct LmLighting *lighting,
                               const struct LmScene *scene,
                               const struct LmViewer *viewer,
                               const struct LmTarget *target,
                               bool *perceives);

// For each of `count` targets, whether the viewer perceives it. It uses all cores.
LmResult lm_lighting_perceives_each(struct LmLighting *lighting,
                                    const struct LmScene *scene,
                                    const struct LmViewer *viewer,
                                    const struct LmTarget *targets,
                                    size_t count,
                                    bool *perceives);

// Every viewer that perceives a target, in rising order. It uses all cores.
LmResult lm_lighting_who_perceives_whom(struct LmLighting *lighting,
                                        const struct LmScene *scene,
                                        const struct LmViewer *viewers,
                                        size_t viewer_count,
                                        const struct LmTarget *targets,
                                        size_t target_count,
                                        struct LmSighting *sightings,
                                        size_t capacity,
                                        size_t *count);

// A viewport with no viewers, which shows everything.
LmResult lm_viewport_new(struct LmViewport **viewport);

// Shows only what these viewers see. With a count of 0 it shows nothing.
LmResult lm_viewport_set_viewers(struct LmViewport *viewport,
                                 const struct LmViewer *viewers,
                                 size_t count);

// Shows everything again.
LmResult lm_viewport_remove_viewers(struct LmViewport *viewport);

// Sets how the ground that no viewer sees is drawn.
LmResult lm_viewport_set_fog_colors(struct LmViewport *viewport, const struct LmFogColors *colors);

// Puts the viewers' regions in view in `fog`, which remembers the cells that they perceive: ground
// that is dark to them stays unexplored.
LmResult lm_viewport_explore(struct LmViewport *viewport,
                             struct LmLighting *lighting,
                             const struct LmScene *scene,
                             struct LmFog *fog);

// Frees a viewport.
void lm_viewport_free(struct LmViewport *viewport);

// The triangles of one layer, for a screen that shows `area`.
LmResult lm_lighting_mesh(struct LmLighting *lighting,
                          const struct LmScene *scene,
                          struct LmRect area,
                          LmLayer layer,
                          struct LmMesh *mesh);

// The draw calls of the silhouettes or the sprites. The other layers have none.
LmResult lm_lighting_batches(struct LmLighting *lighting,
                             const struct LmScene *scene,
                             struct LmRect area,
                             LmLayer layer,
                             struct LmBatch *batches,
                             size_t capacity,
                             size_t *count);

// For a shader of your own: the lights that reach `area`.
LmResult lm_lighting_light_data(struct LmLighting *lighting,
                                const struct LmScene *scene,
                                struct LmRect area,
                                struct LmLightData *lights,
                                size_t capacity,
                                size_t *count);

// For a shader of your own: the vertices of the lights' layer, in the same order.
LmResult lm_lighting_light_vertices(struct LmLighting *lighting,
                                    const struct LmScene *scene,
                                    struct LmRect area,
                                    struct LmLightVertex *vertices,
                                    size_t capacity,
                                    size_t *count);

// For a shader of your own: the penumbrae, and light that has soaked into solids. Without them,
// shadows are hard.
LmResult lm_lighting_patches(struct LmLighting *lighting,
                             const struct LmScene *scene,
                             struct LmRect area,
                             struct LmPatch *patches,
                             size_t capacity,
                             size_t *count);

// As `lm_lighting_mesh`, from a viewport's own buffers.
LmResult lm_viewport_mesh(struct LmViewport *viewport,
                          struct LmLighting *lighting,
                          const struct LmScene *scene,
                          struct LmRect area,
                          LmLayer layer,
                          struct LmMesh *mesh);

// As `lm_lighting_batches`, from a viewport's own buffers.
LmResult lm_viewport_batches(struct LmViewport *viewport,
                             struct LmLighting *lighting,
                             const struct LmScene *scene,
                             struct LmRect area,
                             LmLayer layer,
                             struct LmBatch *batches,
                             size_t capacity,
                             size_t *count);

// As `lm_lighting_light_data`, from a viewport's own buffers. `layer` is the lights or the sight.
LmResult lm_viewport_light_data(struct LmViewport *viewport,
                                struct LmLighting *lighting,
                                const struct LmScene *scene,
                                struct LmRect area,
                                LmLayer layer,
                                struct LmLightData *lights,
                                size_t capacity,
                                size_t *count);

// As `lm_lighting_light_vertices`, from a viewport's own buffers. `layer` is the lights or the sight.
LmResult lm_viewport_light_vertices(struct LmViewport *viewport,
                                    struct LmLighting *lighting,
                                    const struct LmScene *scene,
                                    struct LmRect area,
                                    LmLayer layer,
                                    struct LmLightVertex *vertices,
                                    size_t capacity,
                                    size_t *count);

// As `lm_lighting_patches`, from a viewport's own buffers. `layer` is the lights or the sight.
LmResult lm_viewport_patches(struct LmViewport *viewport,
                             struct LmLighting *lighting,
                             const struct LmScene *scene,
                             struct LmRect area,
                             LmLayer layer,
                             struct LmPatch *patches,
                             size_t capacity,
                             size_t *count);

// Whether heights or glass have cut a light in `area` up, so that a corner of the lights' layer may lie
// on another triangle's edge, and leave a crack.
LmResult lm_lighting_is_cut(struct LmLighting *lighting,
                            const struct LmScene *scene,
                            struct LmRect area,
                            bool *is_cut);

// As `lm_lighting_is_cut`, from a viewport's own buffers. `layer` is the lights or the sight.
LmResult lm_viewport_is_cut(struct LmViewport *viewport,
                            struct LmLighting *lighting,
                            const struct LmScene *scene,
                            struct LmRect area,
                            LmLayer layer,
                            bool *is_cut);

// For a shader of your own: the sprites and the faces of walls in `area`, from back to front.
LmResult lm_lighting_cards(struct LmLighting *lighting,
                           const struct LmScene *scene,
                           struct LmRect area,
                           struct LmCard *cards,
                           size_t capacity,
                           size_t *count);

// For a shader of your own: the shadows that sprites cast from the lamps that reach `area`, lamp by lamp.
LmResult lm_lighting_silhouettes(struct LmLighting *lighting,
                                 const struct LmScene *scene,
                                 struct LmRect area,
                                 struct LmSilhouette *silhouettes,
                                 size_t capacity,
                                 size_t *count);

// As `lm_lighting_cards`, from a viewport's own buffers.
LmResult lm_viewport_cards(struct LmViewport *viewport,
                           struct LmLighting *lighting,
                           const struct LmScene *scene,
                           struct LmRect area,
                           struct LmCard *cards,
                           size_t capacity,
                           size_t *count);

// As `lm_lighting_silhouettes`, from a viewport's own buffers.
LmResult lm_viewport_silhouettes(struct LmViewport *viewport,
                                 struct LmLighting *lighting,
                                 const struct LmScene *scene,
                                 struct LmRect area,
                                 struct LmSilhouette *silhouettes,
                                 size_t capacity,
                                 size_t *count);

// The camera that shows exactly this rectangle.
struct LmCamera lm_camera_from(struct LmRect area);

// The map to the scene from the pixels of a picture of this size, whose top left is (0, 0).
struct LmTransform lm_camera_to_scene(struct LmCamera camera,
                                      uint32_t width,
                                      uint32_t height,
                                      bool y_down);

// A renderer with the default look.
LmResult lm_renderer_new(struct LmRenderer **renderer);

// Sets how light becomes pixels.
LmResult lm_renderer_set_look(struct LmRenderer *renderer, const struct LmLook *look);

// Draws what `camera` shows into opaque RGBA bytes, row by row from the top. `count` must be
// 4 x `width` x `height`. With a `viewport`, it shows only what its viewers see, and elsewhere what
// `fog` remembers. Either may be NULL.
LmResult lm_renderer_render_into(struct LmRenderer *renderer,
                                 struct LmLighting *lighting,
                                 const struct LmScene *scene,
                                 struct LmViewport *viewport,
                                 const struct LmFog *fog,
                                 struct LmCamera camera,
                                 uint32_t width,
                                 uint32_t height,
                                 uint8_t *rgba,
                                 size_t count);

// As `lm_renderer_render_into`, but it draws the light and the veil alone: a light map, to stretch
// over your own picture and multiply it by. Bilinear smoothing carries nothing across a wall.
LmResult lm_renderer_light_map_into(struct LmRenderer *renderer,
                                    struct LmLighting *lighting,
                                    const struct LmScene *scene,
                                    struct LmViewport *viewport,
                                    const struct LmFog *fog,
                                    struct LmCamera camera,
                                    uint32_t width,
                                    uint32_t height,
                                    uint8_t *rgba,
                                    size_t count);

// The light on each upright sprite that the last light map's camera shows, from back to front.
LmResult lm_renderer_sprite_lights(const struct LmRenderer *renderer,
                                   struct LmSpriteLight *lights,
                                   size_t capacity,
                                   size_t *count);

// Frees a renderer.
void lm_renderer_free(struct LmRenderer *renderer);

// Encodes RGBA bytes, row by row from the top, as an opaque PNG file.
LmResult lm_picture_write_png(const uint8_t *rgba,
                              size_t byte_count,
                              uint32_t width,
                              uint32_t height,
                              struct LmBytes *png);

// For a job that has not begun.
LmResult lm_progress_new(struct LmProgress **progress);

// How much of the latest job is done, from 0 to 1.
LmResult lm_progress_share(const struct LmProgress *progress, double *share);

// Makes its job, and any later one, end soon with `LM_RESULT_STOPPED`.
LmResult lm_progress_stop(const struct LmProgress *progress);

// Frees a progress.
void lm_progress_free(struct LmProgress *progress);

// The cells on whose centres the eye can stand. With seeds, only those that can be walked to from
// one; and unless `within` is NULL, only those in that polygon.
LmResult lm_scene_cells(const struct LmScene *scene,
                        const struct LmLattice *lattice,
                        const struct LmEye *eye,
                        const struct LmPoint *seeds,
                        size_t seed_count,
                        const struct LmShape *within,
                        struct LmCells **cells);

// Their centres.
LmResult lm_cells_centers(const struct LmCells *cells,
                          struct LmPoint *centers,
                          size_t capacity,
                          size_t *count);

// The place among them of the nearest cell that no wall parts from `point`.
LmResult lm_cells_nearest(const struct LmCells *cells,
                          const struct LmScene *scene,
                          const struct LmEye *eye,
                          struct LmPoint point,
                          uint32_t *node);

// Frees cells.
void lm_cells_free(struct LmCells *cells);

// Joins each cell to the others that the eye sees from it. This and the measures use all cores.
LmResult lm_scene_graph(const struct LmScene *scene,
                        const struct LmCells *cells,
                        const struct LmEye *eye,
                        const struct LmProgress *progress,
                        struct LmGraph **graph);

// The measures of each of the `count` nodes. Unless `radius` is 0, mean depth, integration and
// entropy count only the nodes within so many steps.
LmResult lm_graph_measures(const struct LmGraph *graph,
                           uint32_t radius,
                           const struct LmProgress *progress,
                           struct LmGraphMeasures *measures,
                           size_t count);

// For each of the `count` nodes, how many edges between others pass through its cell.
LmResult lm_graph_through_vision(const struct LmGraph *graph,
                                 const struct LmProgress *progress,
                                 uint64_t *lines,
                                 size_t count);

// For each of the `count` nodes, the fewest steps to it from any of the sources, or -1.
LmResult lm_graph_step_depth(const struct LmGraph *graph,
                             const uint32_t *sources,
                             size_t source_count,
                             int32_t *depths,
                             size_t count);

// The nodes that this one sees, in rising order.
LmResult lm_graph_neighbours(const struct LmGraph *graph,
                             uint32_t node,
                             uint32_t *neighbours,
                             size_t capacity,
                             size_t *count);

// Frees a graph.
void lm_graph_free(struct LmGraph *graph);

// The sky over a longitude and a latitude, for a scene whose +x is east and +y north.
struct LmSky lm_sky_over(struct LmPoint place);

// The sun at a Unix time, in seconds.
LmResult lm_sky_sun_at(struct LmSky sky, double unix_time, struct LmSun *sun);

// The sun from each sunrise to each sunset of these days, in steps of at most `minutes`. At 0 that
// is 2 minutes, and more over a long span.
LmResult lm_sky_path(struct LmSky sky,
                     struct LmDate first,
                     struct LmDate last,
                     double minutes,
                     struct LmSunStep *steps,
                     size_t capacity,
                     size_t *count);

// The sunshine at each of `count` sensors. What has no height takes `default_height`, and is refused
// if that is infinite. It uses all cores.
LmResult lm_scene_sun_hours(const struct LmScene *scene,
                            const struct LmSunStep *steps,
                            size_t step_count,
                            double default_height,
                            const struct LmProgress *progress,
                            const struct LmSensor *sensors,
                            size_t count,
                            struct LmSunshine *sunshine);

// Sensors about `spacing` apart over the sides of the solids, but for what another solid covers.
LmResult lm_scene_facades(const struct LmScene *scene,
                          double spacing,
                          double default_height,
                          struct LmSensor *sensors,
                          size_t capacity,
                          size_t *count);

// The ground that one occluder shades or, if `occluder` is zero, that they all do: each outline,
// followed by its holes. The sun may have no pictures.
LmResult lm_scene_shadows(const struct LmScene *scene,
                          const struct LmSun *sun,
                          struct LmOccluderId occluder,
                          struct LmShape **shape);

// An empty level.
LmResult lm_level_new(struct LmLevel **level);

// Reads a level of any format from disk, with the files that it names. `options` may be NULL.
LmResult lm_level_read(const char *path, const struct LmOptions *options, struct LmLevel **level);

// Reads a level from the first of these files, with the others that it names. Its format goes by
// its name. `options` may be NULL.
LmResult lm_level_read_from(const struct LmFile *files,
                            size_t count,
                            const struct LmOptions *options,
                            struct LmLevel **level);

// What the reader chose where the file does not say, as lines of text. Show these to the user.
LmResult lm_level_notes(const struct LmLevel *level, struct LmBytes *text);

// What the reader left out or changed, as lines of text. Show these to the user.
LmResult lm_level_warnings(const struct LmLevel *level, struct LmBytes *text);

// The level's frame, its tiles' size and which way is up.
LmResult lm_level_info(const struct LmLevel *level, struct LmLevelInfo *info);

// Where a position in the file's coordinates, such as a longitude and a latitude, lies in the level.
LmResult lm_level_to_level(const struct LmLevel *level,
                           struct LmPoint position,
                           struct LmPoint *point);

// The sky over a level that says where on the globe it lies.
LmResult lm_level_sky(const struct LmLevel *level, struct LmSky *sky);

// A point of the level, in the file's coordinates.
LmResult lm_level_to_file(const struct LmLevel *level,
                          struct LmPoint point,
                          struct LmPoint *position);

// Builds the level's scene. An occluder's index is its place in the level.
LmResult lm_level_scene(const struct LmLevel *level, struct LmScene **scene);

// The level's lights, sun, sprites and background, ready to draw and to ask.
LmResult lm_level_lighting(const struct LmLevel *level, struct LmLighting **lighting);

// Replaces the level's occluders, bounds and weld with those of a scene as it is now.
LmResult lm_level_set_scene(struct LmLevel *level, const struct LmScene *scene);

// Replaces the level's light, sprites and background with those of a lighting as it is now.
LmResult lm_level_set_lighting(struct LmLevel *level, const struct LmLighting *lighting);

// The level as a file in Lightmesh's own format, with its pictures inside it.
LmResult lm_level_json(const struct LmLevel *level, struct LmBytes *text);

// The level's walls and lights as a GeoJSON file.
LmResult lm_level_geojson(const struct LmLevel *level, struct LmBytes *text);

// Frees a level.
void lm_level_free(struct LmLevel *level);

// Moves a body straight toward `target`, and stops it at the first wall. It never ends on or beyond
// one. A body that overlaps a wall at `start` is first pushed clear.
LmResult lm_scene_move_and_stop(const struct LmScene *scene,
                                const struct LmWalker *walker,
                                struct LmPoint start,
                                struct LmPoint target,
                                struct LmMove *moved);

// As `lm_scene_move_and_stop`, but at a wall the body goes on with the part of its motion that runs
// along the wall.
LmResult lm_scene_move_and_slide(const struct LmScene *scene,
                                 const struct LmWalker *walker,
                                 struct LmPoint start,
                                 struct LmPoint target,
                                 struct LmMove *moved);

// The nearest point of any wall or of the bounds within the eye's range, hidden or not. `hit` is
// zeroed if there is none.
LmResult lm_scene_nearest_wall(const struct LmScene *scene,
                               const struct LmEye *eye,
                               bool *is_hit,
                               struct LmHit *hit);

// Every wall that a ray crosses within the eye's range and that would stop it, nearest first.
LmResult lm_scene_raycast_all(const struct LmScene *scene,
                              const struct LmEye *eye,
                              struct LmPoint direction,
                              struct LmHit *hits,
                              size_t capacity,
                              size_t *count);

// The ground on which the walker's middle can stand: each outline, followed by its holes.
LmResult lm_scene_free_space(const struct LmScene *scene,
                             const struct LmWalker *walker,
                             struct LmShape **shape);

// The union of the solids that stop the walker: each outline, followed by its holes.
LmResult lm_scene_solids(const struct LmScene *scene,
                         const struct LmWalker *walker,
                         struct LmShape **shape);

// A finder that knows nothing yet.
LmResult lm_pathfinder_new(const struct LmWalker *walker, struct LmPathfinder **finder);

// The shortest path: the start, the points to head for in turn, and the goal. If there is no way,
// there are no points and the length is infinite. `length` may be NULL.
LmResult lm_pathfinder_path(struct LmPathfinder *finder,
                            const struct LmScene *scene,
                            struct LmPoint start,
                            struct LmPoint goal,
                            double *length,
                            struct LmPoint *points,
                            size_t capacity,
                            size_t *count);

// The length of the shortest path, or infinity.
LmResult lm_pathfinder_distance(struct LmPathfinder *finder,
                                const struct LmScene *scene,
                                struct LmPoint start,
                                struct LmPoint goal,
                                double *length);

// The length of the shortest path to each of `count` targets, in one search. It is infinite where
// there is none within `limit`, which may be infinite too.
LmResult lm_pathfinder_distances(struct LmPathfinder *finder,
                                 const struct LmScene *scene,
                                 struct LmPoint start,
                                 const struct LmPoint *targets,
                                 size_t count,
                                 double limit,
                                 double *lengths);

// The shortest path, within `limit`, to a place where none of the viewers perceives the walker. It
// is given as by `lm_pathfinder_path`. If `lighting` is NULL, all that is in view is perceived.
LmResult lm_pathfinder_hide(struct LmPathfinder *finder,
                            const struct LmScene *scene,
                            struct LmPoint start,
                            const struct LmViewer *viewers,
                            size_t viewer_count,
                            struct LmLighting *lighting,
                            double limit,
                            double *length,
                            struct LmPoint *points,
                            size_t capacity,
                            size_t *count);

// Works out every corner's links now, so that no path has to. Answers stay the same.
LmResult lm_pathfinder_prepare(struct LmPathfinder *finder, const struct LmScene *scene);

// The visibility graph of the corners, for searches of your own.
LmResult lm_pathfinder_corner_graph(struct LmPathfinder *finder,
                                    const struct LmScene *scene,
                                    struct LmCornerGraph **graph);

// Frees a finder.
void lm_pathfinder_free(struct LmPathfinder *finder);

// Where the walker can stand, just outside each corner.
LmResult lm_corner_graph_points(const struct LmCornerGraph *graph,
                                struct LmPoint *points,
                                size_t capacity,
                                size_t *count);

// The moves between those points, in rising order. They come both ways, but for one-way walls.
LmResult lm_corner_graph_edges(const struct LmCornerGraph *graph,
                               struct LmLink *edges,
                               size_t capacity,
                               size_t *count);

// Frees a graph of corners.
void lm_corner_graph_free(struct LmCornerGraph *graph);

// Whether the level has a grid and, if so, what it is.
LmResult lm_level_grid(const struct LmLevel *level, bool *has_grid, struct LmMapGrid *grid);

// The unit of the grid's distance, such as `ft`. It may be empty.
LmResult lm_level_grid_unit(const struct LmLevel *level, struct LmBytes *text);

// Whether the ground at `point` is bright, dim or dark. No number of dim lights makes it bright.
LmResult lm_lighting_illumination_at(struct LmLighting *lighting,
                                     const struct LmScene *scene,
                                     struct LmPoint point,
                                     LmIllumination *illumination);

// The ground that the viewer perceives: each outline, followed by its holes.
LmResult lm_lighting_perceived(const struct LmLighting *lighting,
                               const struct LmScene *scene,
                               const struct LmViewer *viewer,
                               struct LmShape **shape);

// The walls and the lights from which a client draws what these viewers see, and no more.
LmResult lm_lighting_disclose(const struct LmLighting *lighting,
                              const struct LmScene *scene,
                              const struct LmViewer *viewers,
                              size_t count,
                              struct LmLevel **level);

// What the region holds of a template: each outline, followed by its holes.
LmResult lm_region_within(const struct LmRegion *region,
                          const struct LmShape *area,
                          struct LmShape **shape);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIGHTMESH_H */
