// A tabletop's questions, and a light map.
#include "check.h"

// Of a shape with one ring.
static double area_of(const LmShape *shape) {
  LmPoint points[64];
  size_t count;
  double doubled = 0;
  OK(lm_shape_points(shape, points, 64, &count));
  for (size_t at = 0; at < count; at++) {
    LmPoint a = points[at], b = points[(at + 1) % count];
    doubled += a.x * b.y - a.y * b.x;
  }
  return doubled / 2;
}

int main(void) {
  LmShape *wall, *line, *reached, *perceived;
  LmSceneBuilder *builder;
  LmScene *scene, *client;
  LmLighting *lighting;
  LmRect bounds = {{0, 0}, {20, 10}};
  LmRules window = lm_rules_default();
  window.proximity = window.blocks;
  window.sight_threshold = window.light_threshold = 3;
  OK(lm_shape_rectangle((LmRect){{10, -1}, {30, 11}}, &wall));
  OK(lm_scene_builder_new(&builder));
  OK(lm_scene_builder_add(builder, wall, LM_BODY_WALL, NULL, &window, NULL));
  OK(lm_scene_builder_build(builder, &bounds, 0, &scene));
  OK(lm_lighting_new(false, &lighting));

  LmLight torch = lm_light_at((LmPoint){2, 5}, 30);
  torch.falloff = LM_FALLOFF_NONE;
  OK(lm_lighting_add(lighting, &torch, NULL));
  LmIllumination here, there;
  OK(lm_lighting_illumination_at(lighting, scene, (LmPoint){9, 5}, &here));
  OK(lm_lighting_illumination_at(lighting, scene, (LmPoint){11, 5}, &there));
  CHECK(here == LM_ILLUMINATION_BRIGHT && there == LM_ILLUMINATION_DARK);

  // From beside the window both rooms are in view, but only one is lit.
  LmViewer viewer = lm_viewer_new(lm_eye_at((LmPoint){9, 5}));
  LmRegion *region;
  LmLevel *told;
  OK(lm_region_new(&region));
  OK(lm_lighting_perceived(lighting, scene, &viewer, &perceived));
  OK(lm_lighting_disclose(lighting, scene, &viewer, 1, &told));
  OK(lm_level_scene(told, &client));
  OK(lm_scene_view(client, &viewer.eye, region));
  OK(lm_shape_rectangle((LmRect){{9, 4}, {40, 6}}, &line));
  OK(lm_region_within(region, line, &reached));
  double lit = area_of(perceived), spell = area_of(reached);
  CHECK(lit > 99.99 && lit < 100.01 && spell > 21.99 && spell < 22.01);

  LmRenderer *renderer;
  uint8_t map[10][20][4];
  OK(lm_renderer_new(&renderer));
  OK(lm_renderer_light_map_into(renderer, lighting, scene, NULL, NULL, lm_camera_from(bounds), 20, 10, &map[0][0][0], sizeof map));
  // The texel against the wall takes its darker side.
  CHECK(map[5][7][0] == 255 && map[5][9][0] == 0 && map[5][12][0] == 0);

  lm_renderer_free(renderer);
  lm_level_free(told);
  lm_region_free(region);
  lm_lighting_free(lighting);
  lm_scene_free(client);
  lm_scene_free(scene);
  lm_scene_builder_free(builder);
  lm_shape_free(wall);
  lm_shape_free(line);
  lm_shape_free(reached);
  lm_shape_free(perceived);
  return 0;
}
