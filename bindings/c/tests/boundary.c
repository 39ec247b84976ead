// What only C can get wrong: pointers, enums and buffers. C#'s tests cover every call's meaning.

#include "check.h"

static const LmRect ROOM = {{0, 0}, {10, 10}};
static LmShape *pillar;
static LmScene *scene;
static LmRegion *region;

static void bad_arguments_are_named(void) {
  LmEye eye = lm_eye_at((LmPoint){2, 5}), zeroed = {0};
  LmShape *shape = pillar;
  LmPoint points[] = {{0, 0}, {NAN, 1}};
  LmRules rules = lm_rules_default();
  FAILS(lm_scene_view(NULL, &eye, region), LM_RESULT_BAD_VALUE, "LmScene pointer is NULL");
  FAILS(lm_scene_view(scene, NULL, region), LM_RESULT_BAD_VALUE, "LmEye pointer is NULL");
  FAILS(lm_scene_view(scene, &zeroed, region), LM_RESULT_BAD_VALUE, "lm_eye_at");
  FAILS(lm_region_area(region, NULL), LM_RESULT_BAD_VALUE, "NULL");
  FAILS(lm_region_new(NULL), LM_RESULT_BAD_VALUE, "NULL");
  FAILS(lm_shape_polyline(NULL, 2, &shape), LM_RESULT_BAD_VALUE, "NULL");
  CHECK(shape == NULL);
  FAILS(lm_shape_polyline(points, (size_t)-1, &shape), LM_RESULT_BAD_VALUE, "count");
  FAILS(lm_shape_polyline(points, 2, &shape), LM_RESULT_BAD_VALUE, "point 1");
  FAILS(lm_scene_add(scene, pillar, 7, NULL, NULL, NULL), LM_RESULT_BAD_VALUE, "no value 7");
  rules.one_way = 9;
  FAILS(lm_scene_add(scene, pillar, LM_BODY_WALL, NULL, &rules, NULL), LM_RESULT_BAD_VALUE, "LmSide");
  FAILS(lm_scene_remove(scene, (LmOccluderId){0}), LM_RESULT_STALE_ID, "not in the scene");
  lm_scene_free(NULL);
}

// Arrays of the exact size, on the heap, let valgrind see any overrun.
static void buffers_are_sized_by_the_caller(void) {
  LmEye eye = lm_eye_at((LmPoint){2, 5});
  LmPoint untouched = {-1, -1};
  LmMesh mesh = {.has_z = true};
  size_t count;
  OK(lm_scene_view(scene, &eye, region));
  FAILS(lm_region_outline(region, &untouched, 1, &count), LM_RESULT_TOO_SMALL, "room for 1");
  CHECK(untouched.x == -1);
  LmPoint *outline = malloc(count * sizeof *outline);
  OK(lm_region_outline(region, outline, count, &count));
  double doubled = 0;
  for (size_t i = 0, j = count - 1; i < count; j = i++)
    doubled += outline[j].x * outline[i].y - outline[i].x * outline[j].y;
  CHECK(doubled == 140);
  free(outline);

  FAILS(lm_region_fan(region, eye.position, &mesh), LM_RESULT_TOO_SMALL, "vertices");
  mesh.vertex_capacity = mesh.vertex_count, mesh.index_capacity = mesh.index_count;
  mesh.positions = malloc(mesh.vertex_count * 3 * sizeof(float));
  mesh.colors = malloc(mesh.vertex_count * 4 * sizeof(float));
  mesh.indices = malloc(mesh.index_count * sizeof(uint32_t));
  OK(lm_region_fan(region, eye.position, &mesh));
  CHECK(mesh.positions[0] == 0 && mesh.origin.x == 2 && mesh.colors[4 * mesh.vertex_count - 1] == 1);
  free(mesh.positions), free(mesh.colors), free(mesh.indices);
}

static bool cast_through_scene(void *context, LmPoint from, LmPoint along, double range, LmRayHit *out) {
  LmEye eye = lm_eye_at(from);
  LmHit hit;
  bool is_hit;
  double area;
  eye.range = range;
  OK(lm_scene_raycast(context, &eye, along, &is_hit, &hit));
  FAILS(lm_region_area(region, &area), LM_RESULT_BUSY, "in use");
  *out = (LmRayHit){hit.distance, hit.normal, hit.occluder.bits ? lm_occluder_index(hit.occluder) : 99};
  return is_hit;
}

static void a_callback_scans_and_may_call_back_in(void) {
  LmPoint corners[] = {{4, 4}, {4, 6}, {0, 0}, {0, 10}};
  LmCaster caster = {.context = scene, .corners = corners, .corner_count = 4, .bounds = &ROOM};
  LmRayScan scan = lm_ray_scan_corners();
  LmEye eye = lm_eye_at((LmPoint){2, 5});
  double area;
  FAILS(lm_ray_scan_view(&scan, &caster, &eye, region), LM_RESULT_BAD_VALUE, "cast");
  caster.cast = cast_through_scene;
  OK(lm_ray_scan_view(&scan, &caster, &eye, region));
  OK(lm_region_area(region, &area));
  CHECK(fabs(area - 70) < 1e-3);
}

static void lights_and_tiles_free_all_that_they_hold(void) {
  uint8_t solid[] = {0, 255, 0, 0, 0, 0};
  LmTileMap *map;
  LmLighting *lighting;
  LmLight light = lm_light_at((LmPoint){2, 5}, 20);
  LmSun sun = lm_sun_at(0, -0.1);
  LmColor lit, dark;
  LmMesh mesh = {0};
  OK(lm_tile_map_new(3, 2, solid, (LmPoint){0, 0}, 1, NULL, &map));
  OK(lm_tile_map_sync(map, scene, NULL));
  light.falloff = LM_FALLOFF_NONE;
  OK(lm_lighting_new(false, &lighting));
  OK(lm_lighting_add(lighting, &light, NULL));
  OK(lm_lighting_set_sun(lighting, &sun));
  OK(lm_lighting_light_at(lighting, scene, (LmPoint){2, 8}, &lit));
  OK(lm_lighting_light_at(lighting, scene, (LmPoint){1.5, 0.5}, &dark));
  CHECK(lit.g == 1 && dark.g == 0);
  FAILS(lm_lighting_mesh(lighting, scene, ROOM, LM_LAYER_LIGHTS, &mesh), LM_RESULT_TOO_SMALL, "vertices");
  lm_lighting_free(lighting);
  lm_tile_map_free(map);
}

static void text_and_bytes_are_checked_and_freed(void) {
  const char text[] = "{\"walls\": [{\"points\": [[0, 0], [1, 1]], \"tag\": \"gate\", \"tall\": 1}]}";
  LmFile file = {"a.json", (const uint8_t *)text, sizeof text - 1};
  LmOptions options = {.walls = "a\nb"};
  LmLevel *level;
  LmScene *read;
  LmBytes bytes = {(uint8_t *)text, 1};
  LmOccluderId id;
  LmShape *shape;
  size_t count;
  FAILS(lm_level_read(NULL, NULL, &level), LM_RESULT_BAD_VALUE, "NULL");
  FAILS(lm_level_read("\xff.json", NULL, &level), LM_RESULT_BAD_VALUE, "UTF-8");
  FAILS(lm_level_read("missing.json", NULL, &level), LM_RESULT_BAD_FILE, "missing.json");
  FAILS(lm_level_json(level, &bytes), LM_RESULT_BAD_VALUE, "NULL");
  CHECK(bytes.data == NULL && bytes.count == 0);
  lm_bytes_free(bytes);
  FAILS(lm_region_union((const LmRegion *[]){region, NULL}, 2, &shape), LM_RESULT_BAD_VALUE, "NULL");

  OK(lm_level_read_from(&file, 1, &options, &level));
  OK(lm_level_warnings(level, &bytes));
  CHECK(strlen((char *)bytes.data) == bytes.count && strstr((char *)bytes.data, "`walls[0].tall` is ignored\n"));
  lm_bytes_free(bytes);
  OK(lm_level_scene(level, &read));
  OK(lm_scene_occluders(read, &id, 1, &count));
  OK(lm_scene_tag(read, id, &bytes));
  CHECK(strcmp((char *)bytes.data, "gate") == 0);
  lm_bytes_free(bytes);
  lm_scene_free(read);
  lm_level_free(level);
}

static void none_has_its_names(void) {
  CHECK(lm_target_at((LmPoint){0, 0}).height == LM_NONE && lm_light_at((LmPoint){0, 0}, 1).cookie == LM_NO_TEXTURE);
}

int main(void) {
  LmSceneBuilder *builder;
  OK(lm_shape_rectangle((LmRect){{4, 4}, {6, 6}}, &pillar));
  OK(lm_scene_builder_new(&builder));
  OK(lm_scene_builder_add(builder, pillar, LM_BODY_SOLID, NULL, NULL, NULL));
  OK(lm_scene_builder_build(builder, &ROOM, 0, &scene));
  OK(lm_region_new(&region));

  bad_arguments_are_named();
  buffers_are_sized_by_the_caller();
  a_callback_scans_and_may_call_back_in();
  lights_and_tiles_free_all_that_they_hold();
  text_and_bytes_are_checked_and_freed();
  none_has_its_names();

  lm_region_free(region);
  lm_scene_free(scene);
  lm_scene_builder_free(builder);
  lm_shape_free(pillar);
  return 0;
}
