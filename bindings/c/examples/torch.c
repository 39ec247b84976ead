// Walks a torch past a pillar, and draws in text what it lights.

#include <stdio.h>
#include <stdlib.h>

#include "lightmesh.h"

static void check(LmResult result) {
  if (result != LM_RESULT_OK) {
    fprintf(stderr, "%s\n", lm_error_message());
    exit(EXIT_FAILURE);
  }
}

static LmScene *build_room(LmRect bounds) {
  LmShape *pillar;
  LmSceneBuilder *builder;
  LmScene *scene;
  check(lm_shape_rectangle((LmRect){{18, 4}, {24, 7}}, &pillar));
  check(lm_scene_builder_new(&builder));
  check(lm_scene_builder_add(builder, pillar, LM_BODY_SOLID, NULL, NULL, NULL));
  check(lm_scene_builder_build(builder, &bounds, 0, &scene));
  lm_scene_builder_free(builder);
  lm_shape_free(pillar);
  return scene;
}

// Grows the mesh's arrays only when they turn out too small.
static void fill_fan(const LmRegion *region, LmMesh *mesh) {
  LmResult result;
  while ((result = lm_region_fan(region, (LmPoint){0, 0}, mesh)) == LM_RESULT_TOO_SMALL) {
    mesh->vertex_capacity = 2 * mesh->vertex_count;
    mesh->index_capacity = 2 * mesh->index_count;
    mesh->positions = realloc(mesh->positions, mesh->vertex_capacity * 2 * sizeof(float));
    mesh->indices = realloc(mesh->indices, mesh->index_capacity * sizeof(uint32_t));
    if (!mesh->positions || !mesh->indices) exit(EXIT_FAILURE);
  }
  check(result);
}

static void draw(const LmRegion *region, LmRect bounds) {
  for (double y = bounds.max.y - 0.5; y > bounds.min.y; y--) {
    for (double x = bounds.min.x + 0.5; x < bounds.max.x; x++) {
      bool is_lit;
      check(lm_region_contains(region, (LmPoint){x, y}, &is_lit));
      putchar(is_lit ? '#' : '.');
    }
    putchar('\n');
  }
}

int main(void) {
  LmRect bounds = {{0, 0}, {60, 11}};
  LmScene *scene = build_room(bounds);
  LmRegion *region;
  LmMesh mesh = {0};
  check(lm_region_new(&region));

  for (int x = 10; x <= 30; x += 10) {
    LmEye torch = lm_eye_at((LmPoint){x, 2});
    torch.range = 28;
    check(lm_scene_view(scene, &torch, region));
    fill_fan(region, &mesh);
    printf("From (%d, 2), in %zu triangles:\n", x, mesh.index_count / 3);
    draw(region, bounds);
  }

  free(mesh.positions);
  free(mesh.indices);
  lm_region_free(region);
  lm_scene_free(scene);
  return 0;
}
