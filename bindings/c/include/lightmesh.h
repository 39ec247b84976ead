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

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The channel that eyes use unless told otherwise. The 30 bits from 4 up are your own.
#define LM_CHANNELS_SIGHT 1

// The channel that lights use unless told otherwise.
#define LM_CHANNELS_LIGHT 2

// Every channel.
#define LM_CHANNELS_ALL 4294967295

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
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmResult LmResult;
#else
typedef uint32_t LmResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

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
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmSpriteShadow LmSpriteShadow;
#else
typedef uint32_t LmSpriteShadow;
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
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LmLayer LmLayer;
#else
typedef uint32_t LmLayer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Lights, the sun and sprites, with the shadows that they cast in a scene. A shadow is cast again
// only after its light has moved or a wall in its range has changed.
typedef struct LmLighting LmLighting;

// All that one eye sees. Keep one and refill it, so that its memory is reused.
typedef struct LmRegion LmRegion;

// Walls and solids, ready to answer what can be seen from where.
typedef struct LmScene LmScene;

// Collects the occluders that a scene starts with.
typedef struct LmSceneBuilder LmSceneBuilder;

// An outline: one open path, or closed rings. A scene copies the shapes that it is given.
typedef struct LmShape LmShape;

// A grid of solid and free tiles that answers what can be seen with nothing to build.
typedef struct LmTileMap LmTileMap;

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

// An upright rectangle.
typedef struct LmRect {
  struct LmPoint min;
  struct LmPoint max;
} LmRect;

// How a sprite's alpha becomes a shape. Start from `lm_tracer_default`.
typedef struct LmTracer {
  // The point that becomes the origin, as shares of the frame from its top left corner.
  struct LmPoint pivot;
  // How many pixels the outline may stray from the pixels' edges.
  double tolerance;
  // How many pixels make one unit of your world.
  double pixels_per_unit;
  // Islands and holes of fewer pixels are dropped.
  uint32_t min_pixels;
  // The least alpha that blocks, from 1.
  uint8_t threshold;
  // Whether holes are kept.
  bool holes;
  // Gives the convex hull of the opaque pixels instead.
  bool hull;
  // Mirrors left and right, about the pivot.
  bool flip_x;
  // Mirrors top and bottom, about the pivot.
  bool flip_y;
  // Whether y grows downward in your world.
  bool y_down;
} LmTracer;

// A part of a picture, in pixels from its top left corner.
typedef struct LmFrame {
  uint32_t left;
  uint32_t top;
  uint32_t width;
  uint32_t height;
} LmFrame;

// What an occluder blocks. Start from `lm_rules_default`.
typedef struct LmRules {
  // The height of its underside: above 0 it floats.
  double base;
  // The height of its top. A line at that height or above passes over it.
  double height;
  // The channels that it blocks.
  uint32_t blocks;
  // The channels on which it is terrain: a line passes one terrain wall and stops at the second.
  uint32_t terrain;
  // It blocks only eyes that stand on this side.
  LmSide one_way;
  // A lit solid blocks where a line leaves it, so it shades only what lies behind it.
  bool lit;
  // Marks it as a door. Any occluder can be opened.
  bool door;
  // While open, it blocks nothing.
  bool open;
} LmRules;

// Names an occluder in a scene. After it is removed, the id never names another. Zero is none.
typedef struct LmOccluderId {
  uint64_t bits;
} LmOccluderId;

// Where a view is taken from, and what limits it. Start from `lm_eye_at`.
typedef struct LmEye {
  struct LmPoint position;
  // How far it sees. Infinity is as far as the bounds.
  double range;
  // The direction in which it looks.
  double facing;
  // The whole width of its cone. A full turn or more sees all round.
  double fov;
  // How high above the ground it is. A region is the level slice at this height.
  double height;
  // How far the chords of a mesh may lie inside their arcs. 0 is 1/2000 of the range.
  double arc_tolerance;
  // Where it stands on a thin wall, the direction of the side that it sees. Zero is both.
  struct LmPoint mount;
  // An occluder that it sees through, such as its own body. Zero is none.
  struct LmOccluderId ignored;
  // Any more occluders that it sees through.
  const struct LmOccluderId *also_ignored;
  size_t also_ignored_count;
  // It is stopped by walls that block any of these.
  uint32_t channels;
} LmEye;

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

// One agent that sees another, as places in their list.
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

// A point or spot light. Start from `lm_light_at`.
typedef struct LmLight {
  struct LmPoint position;
  // How far it reaches.
  double range;
  // The radius of bright light, for the falloff that has one.
  double bright;
  // The radius of the disc that shines. At 0 shadows are hard.
  double source_radius;
  // The direction of its cone.
  double facing;
  // The whole width of the cone within which it is at full strength.
  double spot_inner;
  // The whole width of the cone outside which there is no light. Infinity shines all round.
  double spot_outer;
  // How high it hangs: it shines over lower walls.
  double height;
  // How deep it soaks into the solids that it strikes.
  double soak;
  // Where it stands on a thin wall, the direction of the side that it lights. Zero is both.
  struct LmPoint mount;
  // An occluder that it shines through, such as whoever carries it. Zero is none.
  struct LmOccluderId ignored;
  // Any more occluders that it shines through.
  const struct LmOccluderId *also_ignored;
  size_t also_ignored_count;
  struct LmColor color;
  // What the colour is multiplied by.
  float intensity;
  LmFalloff falloff;
  // It is stopped by walls that block any of these. With none it casts no shadows.
  uint32_t channels;
} LmLight;

// Names a light. After it is removed, the id never names another. Zero is none.
typedef struct LmLightId {
  uint64_t bits;
} LmLightId;

// Parallel light from a height in the sky, whose shadows end. Start from `lm_sun_at`.
typedef struct LmSun {
  // The direction in which shadows fall.
  double shadow_direction;
  // Its angle above the horizon. Below 0 it gives no light.
  double elevation;
  // The width of the soft fringe round the shadows of outlines.
  double softness;
  // Shadows fade out over a distance of 1 / `falloff`.
  double falloff;
  // The length at which shadows are cut short.
  double max_length;
  // The height that stands in for an occluder's infinite one.
  double default_height;
  struct LmColor color;
  // What the colour is multiplied by.
  float intensity;
  // Occluders cast shadows if they block any of these.
  uint32_t channels;
  // Casts the convex hull of each shadow: fewer triangles, but hollows are filled.
  bool hull;
} LmSun;

// A picture that stands upright on screen, with its root on the ground. Start from `lm_sprite_at`.
typedef struct LmSprite {
  // Where the root stands.
  struct LmPoint position;
  // Width and height, in the scene's units.
  struct LmPoint size;
  // The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right.
  struct LmPoint root;
  // Its turn about the root.
  double angle;
  // A pinned shadow's thickness, from 0 to 1, or the height from which a drop shadow falls.
  double shadow_size;
  // The number of its picture.
  uint32_t texture;
  // The part of the picture to show. Zeroes show all of it.
  struct LmFrame frame;
  // What its colours are multiplied by.
  struct LmColor tint;
  // Higher layers are drawn over lower ones.
  int32_t layer;
  LmSpriteShadow shadow;
  // How much sunlight its shadow stops, from 0 to 1.
  float shadow_opacity;
  bool flip_x;
  bool flip_y;
  // Whether it darkens while its root stands in another's shade.
  bool takes_shade;
} LmSprite;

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
  // Always -1.
  float cookie;
  struct LmFloat2 padding;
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
} LmPatch;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The cause of this thread's last failure, in UTF-8. It is valid until the thread's next.
const char *lm_error_message(void);

// Turns about the origin by `angle`, then moves the origin to `position`.
struct LmTransform lm_transform_pose(struct LmPoint position, double angle);

// A colour from sRGB bytes, as colour pickers give them.
struct LmColor lm_color_srgb(uint8_t r, uint8_t g, uint8_t b);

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

// Traces at half opacity, to within a pixel, with holes, about the middle and with y up.
struct LmTracer lm_tracer_default(void);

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

// Rules that block every channel, from both sides, at every height.
struct LmRules lm_rules_default(void);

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

// Builds a scene that ends at `bounds`. If they are NULL, a view needs a range. A wall end within
// `weld` of another wall seals against it. The builder stays as it is.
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

// Removes an occluder.
LmResult lm_scene_remove(struct LmScene *scene, struct LmOccluderId id);

// Moves, turns or scales an occluder: `transform` replaces the one that placed its shape.
LmResult lm_scene_place(struct LmScene *scene,
                        struct LmOccluderId id,
                        const struct LmTransform *transform);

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

// A number that changes with every edit.
LmResult lm_scene_revision(const struct LmScene *scene, uint64_t *revision);

// Frees a scene.
void lm_scene_free(struct LmScene *scene);

// An eye that sees all round from the ground, as far as the bounds.
struct LmEye lm_eye_at(struct LmPoint position);

// Replaces `region` with what an eye sees. It allocates only when the region has to grow.
LmResult lm_scene_view(const struct LmScene *scene,
                       const struct LmEye *eye,
                       struct LmRegion *region);

// Whether taking the region's view again would give the same. `false` may be a false alarm.
LmResult lm_scene_is_current(const struct LmScene *scene,
                             const struct LmRegion *region,
                             bool *is_current);

// Whether the eye sees the target, along a level line at the eye's height.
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

// Frees a region.
void lm_region_free(struct LmRegion *region);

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

// A white point light with a smooth falloff and hard shadows.
struct LmLight lm_light_at(struct LmPoint position, double range);

// No light at all. `y_down` says whether y grows down the screen, and so which way sprites stand.
LmResult lm_lighting_new(bool y_down, struct LmLighting **lighting);

// Adds a light. `id` may be NULL.
LmResult lm_lighting_add(struct LmLighting *lighting,
                         const struct LmLight *light,
                         struct LmLightId *id);

// Replaces a light. A new colour, intensity or falloff keeps its shadows.
LmResult lm_lighting_set(struct LmLighting *lighting,
                         struct LmLightId id,
                         const struct LmLight *light);

// Removes a light.
LmResult lm_lighting_remove(struct LmLighting *lighting, struct LmLightId id);

// Sets the light that falls everywhere.
LmResult lm_lighting_set_ambient(struct LmLighting *lighting, struct LmColor ambient);

// Copies a picture for sprites to show, and gives its number. `rgba` has four bytes a pixel, row by
// row from the top.
LmResult lm_lighting_add_texture(struct LmLighting *lighting,
                                 const uint8_t *rgba,
                                 size_t byte_count,
                                 uint32_t width,
                                 uint32_t height,
                                 uint32_t *texture);

// All the light on the ground at `point`: ambient, sun and lamps.
LmResult lm_lighting_light_at(struct LmLighting *lighting,
                              const struct LmScene *scene,
                              struct LmPoint point,
                              struct LmColor *light);

// Frees the lighting.
void lm_lighting_free(struct LmLighting *lighting);

// A white sun with hard shadows.
struct LmSun lm_sun_at(double shadow_direction, double elevation);

// A whole picture that stands on the middle of its bottom edge, and casts a pinned shadow.
struct LmSprite lm_sprite_at(uint32_t texture, struct LmPoint position, struct LmPoint size);

// Replaces the sun, or with NULL takes it away.
LmResult lm_lighting_set_sun(struct LmLighting *lighting, const struct LmSun *sun);

// Replaces all the sprites.
LmResult lm_lighting_set_sprites(struct LmLighting *lighting,
                                 const struct LmSprite *sprites,
                                 size_t count);

// The share of sunlight that `point` lacks, from 0 in the open to 1 in full shadow or with no sun.
LmResult lm_lighting_shade(struct LmLighting *lighting,
                           const struct LmScene *scene,
                           struct LmPoint point,
                           float *shade);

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

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIGHTMESH_H */
