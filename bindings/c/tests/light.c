// Bounce, heights, glass and upright sprites, against answers worked out by hand.

#include "check.h"

#define NEAR(found, expected, tolerance) CHECK(fabs((found) - (expected)) <= (tolerance))

static const LmRect BOUNDS = {{0, 0}, {10, 10}};
static LmScene *scene;
static LmLighting *lighting;

// A scene with one square from (low, low) to (high, high), and no light.
static void start(double low, double high, LmBody body, LmRules rules) {
  LmSceneBuilder *builder;
  LmShape *square;
  lm_scene_free(scene);
  lm_lighting_free(lighting);
  OK(lm_shape_rectangle((LmRect){{low, low}, {high, high}}, &square));
  OK(lm_scene_builder_new(&builder));
  OK(lm_scene_builder_add(builder, square, body, NULL, &rules, NULL));
  OK(lm_scene_builder_build(builder, &BOUNDS, 0, &scene));
  OK(lm_lighting_new(false, &lighting));
  lm_scene_builder_free(builder);
  lm_shape_free(square);
}

static LmLight lamp_at_height(double height) {
  LmLight lamp = lm_light_at((LmPoint){2, 5}, 20);
  lamp.falloff = LM_FALLOFF_NONE;
  lamp.height = height;
  return lamp;
}

static LmColor light_at(double x, double height) {
  LmColor light;
  OK(lm_lighting_light_at_height(lighting, scene, (LmPoint){x, 5}, height, &light));
  return light;
}

// In a closed room the ground gains emits / (1 - reflects).
static void bounce(void) {
  LmRules rules = lm_rules_default();
  rules.emits = (LmColor){0.3f, 0.3f, 0};
  rules.reflects = (LmColor){0.5f, 0.25f, 0};
  start(1, 9, LM_BODY_WALL, rules);
  CHECK(light_at(5, 0).r == 0);
  LmBounce bounce = lm_bounce_default(), kept;
  bounce.spacing = 1;
  OK(lm_lighting_set_bounce(lighting, &bounce));
  NEAR(light_at(5, 0).r, 0.6, 0.006);
  NEAR(light_at(5, 0).g, 0.4, 0.004);

  static float positions[2 * 9999], colors[4 * 9999];
  LmMesh mesh = {.positions = positions, .colors = colors, .vertex_capacity = 9999, .index_capacity = 9999};
  size_t inside = 0;
  OK(lm_lighting_mesh(lighting, scene, BOUNDS, LM_LAYER_BOUNCE, &mesh));
  for (size_t at = 0; at < mesh.vertex_count; at++) {
    double x = positions[2 * at] + mesh.origin.x, y = positions[2 * at + 1] + mesh.origin.y;
    if (fabs(x - 5) > 3.5 || fabs(y - 5) > 3.5) continue;
    NEAR(colors[4 * at], 0.6, 0.006);
    inside++;
  }
  CHECK(inside > 0);

  LmLevel *level;
  LmBytes json;
  OK(lm_level_new(&level));
  OK(lm_level_set_lighting(level, lighting));
  OK(lm_level_json(level, &json));
  CHECK(strstr((char *)json.data, "\"spacing\""));
  lm_bytes_free(json);
  lm_level_free(level);

  bool has_bounce;
  bounce.reflects.g = 1;
  FAILS(lm_lighting_set_bounce(lighting, &bounce), LM_RESULT_BAD_VALUE, "reflectance");
  FAILS(lm_lighting_set_bounce(lighting, &(LmBounce){0}), LM_RESULT_BAD_VALUE, "lm_bounce_default");
  OK(lm_lighting_bounce(lighting, &has_bounce, &kept));
  CHECK(has_bounce && kept.spacing == 1 && kept.reach == LM_NONE && kept.reflects.g == 0.5f);
  OK(lm_lighting_set_bounce(lighting, NULL));
  CHECK(light_at(5, 0).r == 0);
}

static bool is_west_of(void *x, LmPoint center) { return center.x < *(double *)x; }

// From 4 up, a crate 1 high hides itself scaled by 4/3 about the eye, up to x = 7.33.
static void heights(void) {
  LmRules rules = lm_rules_default();
  rules.height = 1;
  start(4, 6, LM_BODY_SOLID, rules);
  LmLight lamp = lamp_at_height(4);
  bool is_cut, remembers[2];
  OK(lm_lighting_add(lighting, &lamp, NULL));
  CHECK(light_at(7.3, 0).r == 0 && light_at(7.4, 0).r == 1 && light_at(7, 0.5).r == 1);
  OK(lm_lighting_is_cut(lighting, scene, BOUNDS, &is_cut));
  CHECK(is_cut);

  LmEye eye = lm_eye_at(lamp.position);
  LmRegion *region;
  LmShape *seen;
  uint32_t sizes[9];
  size_t rings;
  eye.height = 4;
  eye.target_height = 0;
  OK(lm_region_new(&region));
  OK(lm_scene_view(scene, &eye, region));
  OK(lm_region_shapes(region, &seen));
  OK(lm_shape_ring_sizes(seen, sizes, 9, &rings));
  CHECK(rings == 2);

  LmFog *fog;
  double x = 3;
  OK(lm_fog_new(1, &fog));
  OK(lm_fog_remember_where(fog, region, is_west_of, &x));
  OK(lm_fog_remembers(fog, (LmPoint){2.5, 1.5}, &remembers[0]));
  OK(lm_fog_remembers(fog, (LmPoint){3.5, 1.5}, &remembers[1]));
  CHECK(remembers[0] && !remembers[1]);
  FAILS(lm_fog_remember_where(fog, region, NULL, NULL), LM_RESULT_BAD_VALUE, "NULL");
  lm_fog_free(fog);
  lm_shape_free(seen);
  lm_region_free(region);
}

static void glass_and_flicker(void) {
  LmRules rules = lm_rules_default();
  rules.tint = (LmColor){1, 0.5f, 0};
  start(4, 6, LM_BODY_SOLID, rules);
  LmLight lamp = lamp_at_height(0);
  lamp.flicker = 0.5f;
  OK(lm_lighting_add(lighting, &lamp, NULL));
  float levels[3];
  for (int at = 0; at < 3; at++) {
    OK(lm_lighting_set_time(lighting, at % 2 + 1));
    LmColor light = light_at(8, 0);
    CHECK(light.r >= 0.5f && light.r <= 1 && light.g == light.r / 2 && light.b == 0);
    levels[at] = light.r;
  }
  CHECK(levels[0] != levels[1] && levels[0] == levels[2]);
  FAILS(lm_lighting_set_time(lighting, NAN), LM_RESULT_BAD_VALUE, "the time");
}

// A card half as high as the lamp shades the ground up to twice its own distance: x = 8.
static void sprites(void) {
  start(0.5, 9.5, LM_BODY_WALL, lm_rules_default());
  LmLight lamp = lamp_at_height(2);
  uint8_t white[4 * 16 * 16];
  uint32_t texture;
  lamp.haze = 0.25f;
  memset(white, 255, sizeof white);
  OK(lm_lighting_add(lighting, &lamp, NULL));
  OK(lm_lighting_add_texture(lighting, white, sizeof white, 16, 16, &texture));
  LmSprite sprite = lm_sprite_at(texture, (LmPoint){5, 5}, (LmPoint){0.8, 1});
  sprite.emissive = texture;
  sprite.emission = 3;
  OK(lm_lighting_set_sprites(lighting, &sprite, 1));
  CHECK(light_at(7.5, 0).r == 0 && light_at(8.5, 0).r == 1);

  LmCard card;
  LmSilhouette shadow;
  LmLightData data;
  LmMesh mesh = {.vertex_capacity = 999, .index_capacity = 999};
  size_t count;
  OK(lm_lighting_cards(lighting, scene, BOUNDS, &card, 1, &count));
  OK(lm_lighting_mesh(lighting, scene, BOUNDS, LM_LAYER_SPRITES, &mesh));
  CHECK(count == 1 && card.kind == LM_CARD_KIND_UPRIGHT && card.left.light.r == 1 && card.right.haze.r == 0.25f);
  CHECK(card.texture == texture && card.emissive == texture && card.normals == LM_NO_TEXTURE && card.emission == 3);
  NEAR(card.corners[0] + mesh.origin.x, 4.6, 1e-5);
  NEAR(card.corners[1] + mesh.origin.y, 6, 1e-5);

  OK(lm_lighting_light_data(lighting, scene, BOUNDS, &data, 1, &count));
  OK(lm_lighting_silhouettes(lighting, scene, BOUNDS, &shadow, 1, &count));
  CHECK(count == 1 && data.haze == 0.25f && data.mask == 1 && shadow.mask == 1 && shadow.opacity == 1);
  NEAR(shadow.corners[0] - data.position.x, 3, 1e-5);
}

int main(void) {
  bounce();
  heights();
  glass_and_flicker();
  sprites();
  LmLevel *level;
  FAILS(lm_level_read("examples/crypt.tmx", &(LmOptions){.upright = "Trees"}, &level), LM_RESULT_BAD_FILE, "Trees");
  lm_scene_free(scene);
  lm_lighting_free(lighting);
}
