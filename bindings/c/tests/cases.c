// The shared cases give the same bits as in Rust. Standard input is what bindings/reference prints.

#include "check.h"

enum { MOST_POINTS = 4096 };

static double number(void) {
  double value;
  CHECK(scanf("%lf", &value) == 1);
  return value;
}

static LmPoint point(void) {
  double x = number();
  return (LmPoint){x, number()};
}

static size_t read_points(LmPoint *points) {
  size_t count = (size_t)number();
  CHECK(count <= MOST_POINTS);
  for (size_t i = 0; i < count; i++) points[i] = point();
  return count;
}

static LmScene *read_scene(LmRect bounds) {
  static LmPoint points[MOST_POINTS];
  LmSceneBuilder *builder;
  LmScene *scene;
  OK(lm_scene_builder_new(&builder));
  for (int walls = (int)number(); walls > 0; walls--) {
    LmShape *wall;
    OK(lm_shape_polyline(points, read_points(points), &wall));
    OK(lm_scene_builder_add(builder, wall, LM_BODY_WALL, NULL, NULL, NULL));
    lm_shape_free(wall);
  }
  OK(lm_scene_builder_build(builder, &bounds, 0, &scene));
  lm_scene_builder_free(builder);
  return scene;
}

static void check_case(LmRegion *region) {
  static LmPoint eyes[MOST_POINTS], outline[MOST_POINTS], expected[MOST_POINTS];
  LmPoint min = point(), max = point();
  LmScene *scene = read_scene((LmRect){min, max});
  size_t eye_count = read_points(eyes), count;
  for (size_t i = 0; i < eye_count; i++) {
    LmEye eye = lm_eye_at(eyes[i]), cone = eye;
    LmMeasures measures;
    double values[7], area;
    for (int k = 0; k < 7; k++) values[k] = number();
    OK(lm_scene_view(scene, &eye, region));
    OK(lm_region_measures(region, &measures));
    CHECK(memcmp(&measures, values, sizeof values) == 0);
    OK(lm_region_outline(region, outline, MOST_POINTS, &count));
    CHECK(count == read_points(expected) && memcmp(outline, expected, count * sizeof *outline) == 0);

    cone.range = (max.x - min.x) / 3, cone.facing = 1, cone.fov = 2;
    OK(lm_scene_view(scene, &cone, region));
    OK(lm_region_area(region, &area));
    CHECK(area == number());
    for (size_t other = 0; other < eye_count; other++) {
      bool sees;
      OK(lm_scene_sees(scene, &eye, eyes[other], &sees));
      CHECK(sees == number());
    }
  }
  lm_scene_free(scene);
}

int main(void) {
  LmRegion *region;
  int cases = (int)number();
  CHECK(cases >= 62);
  OK(lm_region_new(&region));
  while (cases--) check_case(region);
  lm_region_free(region);
  return 0;
}
