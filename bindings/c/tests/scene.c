// The test scene gives the same bits as in Rust. bindings/reference/src/scene.rs describes its answers.

#include "check.h"

enum { MOST = 4096, EYES = 5, POINTS = 10, VIEWERS = 3, TARGETS = 6, WIDTH = 64, HEIGHT = 48 };

static FILE *answers;
static double expected[MOST];
static size_t expected_count, matched;
static char name[64];

static LmEye eyes[EYES];
static LmPoint points[POINTS];
static LmViewer viewers[VIEWERS];
static LmTarget targets[TARGETS];
static LmRect clip, block, bounds;
static uint8_t tile_rows[48], alpha[64];
static LmScene *scene;
static LmRegion *region;

// Starts the next line, which must have this name. All of the last one must have been matched.
static void line(const char *wanted) {
  CHECK(matched == expected_count);
  CHECK(fscanf(answers, "%63s", name) == 1 && strcmp(name, wanted) == 0);
  for (expected_count = matched = 0; fgetc(answers) == ' '; expected_count++)
    CHECK(expected_count < MOST && fscanf(answers, "%lf", &expected[expected_count]) == 1);
}

static double number(void) {
  CHECK(matched < expected_count);
  return expected[matched++];
}

static void same(double found) {
  double wanted = number();
  if (memcmp(&found, &wanted, sizeof found) == 0) return;
  fprintf(stderr, "%s, number %zu: %.17g is not %.17g\n", name, matched - 1, found, wanted);
  exit(EXIT_FAILURE);
}

static void same_point(LmPoint point) { same(point.x), same(point.y); }

static void same_measures(void) {
  LmMeasures it;
  OK(lm_region_measures(region, &it));
  same(it.area), same(it.perimeter), same(it.occlusivity), same(it.compactness);
  same(it.drift), same(it.nearest), same(it.farthest);
}

// Matches a shape's rings and frees it. Gives its area.
static double same_rings(LmShape *shape) {
  static LmPoint corners[MOST];
  uint32_t sizes[64];
  size_t count, rings;
  double doubled = 0;
  OK(lm_shape_points(shape, corners, MOST, &count));
  OK(lm_shape_ring_sizes(shape, sizes, 64, &rings));
  LmPoint *ring = corners;
  for (size_t r = 0; r < rings; ring += sizes[r++]) {
    same(sizes[r]);
    for (size_t i = 0; i < sizes[r]; i++) {
      LmPoint a = ring[i], b = ring[(i + 1) % sizes[r]];
      // Volatile, so that no compiler fuses a product into the difference.
      volatile double left = a.x * b.y, right = a.y * b.x;
      same_point(a);
      doubled += left - right;
    }
  }
  lm_shape_free(shape);
  return doubled / 2;
}

static void same_areas(const char *wanted, LmRect within) {
  line(wanted);
  for (int i = 0; i < EYES; i++) {
    LmEye eye = eyes[i];
    double area;
    eye.clip = within;
    OK(lm_scene_view(scene, &eye, region));
    OK(lm_region_area(region, &area));
    same(area);
  }
}

static LmPoint point(void) {
  double x = number();
  return (LmPoint){x, number()};
}

static LmEye eye(void) {
  LmEye it = lm_eye_at(point());
  it.range = number(), it.facing = number(), it.fov = number(), it.height = number();
  return it;
}

static void read_questions(void) {
  line("eyes");
  for (int i = 0; i < EYES; i++) eyes[i] = eye();
  line("points");
  for (int i = 0; i < POINTS; i++) points[i] = point();
  line("viewers");
  for (LmViewer *it = viewers; it < viewers + VIEWERS; it++)
    *it = lm_viewer_new(eye()), it->darkvision = number(), it->threshold = (float)number();
  line("targets");
  for (LmTarget *it = targets; it < targets + TARGETS; it++)
    *it = lm_target_at(point()), it->height = number(), it->radius = number();
  line("clip"), clip.min = point(), clip.max = point();
  line("block"), block.min = point(), block.max = point();
  line("tile_rows");
  for (size_t i = 0; i < sizeof tile_rows; i++) tile_rows[i] = (uint8_t)number();
  line("alpha");
  for (size_t i = 0; i < sizeof alpha; i++) alpha[i] = (uint8_t)number();
}

static void check_views(void) {
  static LmPoint outline[MOST];
  LmOccluderId ids[8];
  size_t count;
  bool truth;
  line("tagged");
  OK(lm_scene_tagged(scene, "crate", ids, 8, &count));
  for (size_t i = 0; i < count; i++) same(lm_occluder_index(ids[i]));
  line("measures");
  for (int i = 0; i < EYES; i++) {
    OK(lm_scene_view(scene, &eyes[i], region));
    same_measures();
  }
  line("outline");
  OK(lm_scene_view(scene, &eyes[0], region));
  OK(lm_region_outline(region, outline, MOST, &count));
  for (size_t i = 0; i < count; i++) same_point(outline[i]);
  same_areas("clipped", clip);
  line("sees");
  for (int i = 0; i < EYES * POINTS; i++) {
    OK(lm_scene_sees(scene, &eyes[i / POINTS], points[i % POINTS], &truth));
    same(truth);
  }
  line("is_on_wall");
  for (int i = 0; i < POINTS; i++) {
    LmEye there = lm_eye_at(points[i]);
    OK(lm_scene_is_on_wall(scene, &there, &truth));
    same(truth);
  }
}

static void check_whole_level(void) {
  LmRegion *views[EYES];
  LmShape *all;
  LmGap gaps[8];
  LmLattice lattice;
  LmMeasures cells[48];
  LmEye plain = lm_eye_at((LmPoint){0, 0});
  size_t count;
  for (int i = 0; i < EYES; i++) {
    OK(lm_region_new(&views[i]));
    OK(lm_scene_view(scene, &eyes[i], views[i]));
  }
  OK(lm_region_union((const LmRegion **)views, EYES, &all));
  for (int i = 0; i < EYES; i++) lm_region_free(views[i]);
  line("union");
  double area = same_rings(all);
  line("union_area"), same(area);
  line("gaps");
  OK(lm_scene_gaps(scene, 0.5, gaps, 8, &count));
  for (LmGap *it = gaps; it < gaps + count; it++)
    same_point(it->from), same_point(it->to), same(lm_occluder_index(it->occluder)), same(it->is_at_end);
  line("survey");
  OK(lm_lattice_new(bounds, 4, &lattice));
  OK(lm_scene_survey(scene, &lattice, &plain, cells, 48));
  for (int i = 0; i < 48; i++) same(isnan(cells[i].area) ? -1 : cells[i].area);
}

static void check_perception(LmLighting *lighting) {
  LmColor lights[POINTS];
  LmSighting pairs[VIEWERS * TARGETS];
  bool each[TARGETS], one;
  size_t count;
  line("light_at");
  OK(lm_lighting_light_at_each(lighting, scene, points, POINTS, lights));
  for (int i = 0; i < POINTS; i++) same(lights[i].r), same(lights[i].g), same(lights[i].b);
  line("perceives");
  for (int v = 0; v < VIEWERS; v++) {
    OK(lm_lighting_perceives_each(lighting, scene, &viewers[v], targets, TARGETS, each));
    for (int t = 0; t < TARGETS; t++) {
      OK(lm_lighting_perceives(lighting, scene, &viewers[v], &targets[t], &one));
      CHECK(one == each[t]);
      same(one);
    }
  }
  line("who_perceives_whom");
  OK(lm_lighting_who_perceives_whom(lighting, scene, viewers, VIEWERS, targets, TARGETS, pairs, VIEWERS * TARGETS, &count));
  for (size_t i = 0; i < count; i++) same(pairs[i].seer), same(pairs[i].seen);
}

static void same_picture(const char *wanted, LmLighting *lighting, LmViewport *viewport, const LmFog *fog) {
  static uint8_t rgba[4 * WIDTH * HEIGHT];
  LmRenderer *renderer;
  uint32_t checksum = 0;
  OK(lm_renderer_new(&renderer));
  OK(lm_renderer_render_into(renderer, lighting, scene, viewport, fog, lm_camera_from(bounds), WIDTH, HEIGHT, rgba, sizeof rgba));
  lm_renderer_free(renderer);
  for (size_t i = 0; i < sizeof rgba; i++) checksum = 31 * checksum + rgba[i];
  line(wanted), same(checksum);
}

static void check_fog(LmLighting *lighting) {
  LmViewport *viewport;
  LmFog *fog;
  LmFogState state;
  LmBytes saved;
  double area;
  OK(lm_viewport_new(&viewport));
  OK(lm_fog_new(0.5, &fog));
  for (int turn = 0; turn < 2; turn++) {
    OK(lm_viewport_set_viewers(viewport, viewers, turn == 0 ? VIEWERS : 1));
    OK(lm_viewport_explore(viewport, lighting, scene, fog));
  }
  OK(lm_fog_remembered_area(fog, &area));
  line("fog_area"), same(area);
  line("fog_states");
  for (int i = 0; i < POINTS; i++) {
    OK(lm_fog_state(fog, points[i], &state));
    same(state);
  }
  line("fog_bytes");
  OK(lm_fog_save(fog, &saved));
  for (size_t i = 0; i < saved.count; i++) same(saved.data[i]);
  same_picture("picture", lighting, NULL, NULL);
  same_picture("picture_with_fog", lighting, viewport, fog);
  lm_bytes_free(saved);
  lm_fog_free(fog);
  lm_viewport_free(viewport);
}

static void check_edits(void) {
  LmOccluderId id;
  LmShape *shape;
  size_t count;
  OK(lm_scene_tagged(scene, "door", &id, 1, &count));
  OK(lm_scene_set_open(scene, id, true));
  same_areas("opened", (LmRect){{0, 0}, {0, 0}});
  OK(lm_scene_tagged(scene, "pillar", &id, 1, &count));
  OK(lm_shape_rectangle(block, &shape));
  OK(lm_scene_reshape(scene, id, shape));
  same_areas("reshaped", (LmRect){{0, 0}, {0, 0}});
  lm_shape_free(shape);
}

static void check_tiles_and_tracing(void) {
  LmTileMap *map;
  LmTile cells[48];
  LmShape *traced;
  LmEye from = lm_eye_at((LmPoint){1.5, 1.5});
  LmTracer tracer = lm_tracer_default();
  size_t count;
  OK(lm_tile_map_new(8, 6, tile_rows, (LmPoint){0, 0}, 1, NULL, &map));
  OK(lm_tile_map_view(map, &from, region));
  line("tile_measures"), same_measures();
  line("tile_cells");
  OK(lm_tile_map_cells_seen_from(map, (LmTile){1, 1}, 5, cells, 48, &count));
  for (size_t i = 0; i < count; i++) same(cells[i].x), same(cells[i].y);
  lm_tile_map_free(map);
  OK(lm_shape_trace(&tracer, alpha, sizeof alpha, 8, 8, NULL, &traced));
  line("traced"), same_rings(traced);
}

int main(void) {
  LmLevel *level;
  LmLevelInfo info;
  LmLighting *lighting;
  CHECK(getenv("LIGHTMESH_ANSWERS") && (answers = fopen(getenv("LIGHTMESH_ANSWERS"), "r")));
  OK(lm_level_read("bindings/reference/scene.json", NULL, &level));
  OK(lm_level_info(level, &info));
  OK(lm_level_scene(level, &scene));
  OK(lm_level_lighting(level, &lighting));
  OK(lm_region_new(&region));
  lm_level_free(level);
  bounds = info.frame;

  read_questions();
  check_views();
  check_whole_level();
  check_perception(lighting);
  check_fog(lighting);
  check_edits();
  check_tiles_and_tracing();
  CHECK(matched == expected_count && fgetc(answers) == EOF);

  lm_region_free(region);
  lm_lighting_free(lighting);
  lm_scene_free(scene);
  return fclose(answers);
}
