// Moves, paths and hiding in a room with a pillar.

#include "check.h"

#define NEAR(found, expected) CHECK(fabs((found) - (expected)) < 1e-4)

static void moves(const LmScene *scene) {
  LmWalker walker = lm_walker_default();
  LmMove moved;
  walker.radius = 1;
  OK(lm_scene_move_and_stop(scene, &walker, (LmPoint){2, 4}, (LmPoint){4, 6}, &moved));
  CHECK(moved.is_hit && !moved.is_stuck && moved.hit.normal.x == -1);
  NEAR(moved.position.y, 5);
  OK(lm_scene_move_and_slide(scene, &walker, (LmPoint){2, 4}, (LmPoint){4, 6}, &moved));
  NEAR(moved.position.x, 3);
  NEAR(moved.position.y, 6);
  walker.ignored = moved.hit.occluder;
  OK(lm_scene_move_and_stop(scene, &walker, (LmPoint){2, 5}, (LmPoint){8, 5}, &moved));
  CHECK(!moved.is_hit && moved.position.x == 8);
  FAILS(lm_scene_move_and_stop(scene, &(LmWalker){.radius = 1}, moved.position, moved.position, &moved),
        LM_RESULT_BAD_VALUE, "lm_walker_default");
}

static void questions(const LmScene *scene) {
  LmWalker walker = lm_walker_default();
  LmEye eye = lm_eye_at((LmPoint){3, 5});
  LmHit hits[4];
  LmShape *shape;
  uint32_t sizes[4];
  bool is_hit;
  size_t count;
  OK(lm_scene_nearest_wall(scene, &eye, &is_hit, hits));
  CHECK(is_hit && hits[0].distance == 1);
  OK(lm_scene_raycast_all(scene, &eye, (LmPoint){1, 0}, hits, 4, &count));
  CHECK(count == 3 && hits[1].distance == 3 && hits[2].occluder.bits == 0);
  OK(lm_scene_free_space(scene, &walker, &shape));
  OK(lm_shape_ring_sizes(shape, sizes, 4, &count));
  CHECK(count == 2 && sizes[0] == 4 && sizes[1] == 4);
  lm_shape_free(shape);
  OK(lm_scene_solids(scene, &walker, &shape));
  OK(lm_shape_ring_sizes(shape, sizes, 4, &count));
  CHECK(count == 1 && sizes[0] == 4);
  lm_shape_free(shape);
}

static void paths(const LmScene *scene) {
  LmWalker walker = lm_walker_default();
  LmViewer guard = lm_viewer_new(lm_eye_at((LmPoint){1, 6}));
  LmPathfinder *finder;
  LmCornerGraph *graph;
  LmPoint start = {1, 2}, targets[] = {{7, 10}, {5, 5}, {1, 3}}, points[9];
  LmLink edges[9];
  double length, lengths[3];
  size_t count;
  OK(lm_pathfinder_new(&walker, &finder));
  OK(lm_pathfinder_prepare(finder, scene));
  OK(lm_pathfinder_distances(finder, scene, start, targets, 3, INFINITY, lengths));
  CHECK(lengths[0] == 10 && isinf(lengths[1]) && lengths[2] == 1);
  FAILS(lm_pathfinder_path(finder, scene, (LmPoint){2, 5}, (LmPoint){8, 5}, NULL, points, 2, &count),
        LM_RESULT_TOO_SMALL, "4 items");
  OK(lm_pathfinder_path(finder, scene, (LmPoint){2, 5}, (LmPoint){8, 5}, &length, points, 9, &count));
  CHECK(count == 4 && points[3].x == 8);
  NEAR(length, 2 + 2 * 2.236068);
  OK(lm_pathfinder_path(finder, scene, start, targets[1], &length, points, 9, &count));
  CHECK(count == 0 && isinf(length));
  OK(lm_pathfinder_distance(finder, scene, start, targets[2], &length));
  CHECK(length == 1);
  OK(lm_pathfinder_hide(finder, scene, (LmPoint){8, 8}, &guard, 1, NULL, 9, &length, points, 9, &count));
  NEAR(length, 2);

  OK(lm_pathfinder_corner_graph(finder, scene, &graph));
  OK(lm_corner_graph_points(graph, points, 9, &count));
  CHECK(count == 4);
  OK(lm_corner_graph_edges(graph, edges, 9, &count));
  CHECK(count == 8 && edges[7].start == 3);
  lm_corner_graph_free(graph);
  lm_pathfinder_free(finder);
  walker.radius = -1;
  FAILS(lm_pathfinder_new(&walker, &finder), LM_RESULT_BAD_VALUE, "radius");
}

int main(void) {
  LmSceneBuilder *builder;
  LmShape *pillar;
  LmScene *scene;
  OK(lm_scene_builder_new(&builder));
  OK(lm_shape_rectangle((LmRect){{4, 4}, {6, 6}}, &pillar));
  OK(lm_scene_builder_add(builder, pillar, LM_BODY_SOLID, NULL, NULL, NULL));
  OK(lm_scene_builder_build(builder, &(LmRect){{0, 0}, {10, 10}}, 0, &scene));
  moves(scene);
  questions(scene);
  paths(scene);
  lm_scene_free(scene);
  lm_shape_free(pillar);
  lm_scene_builder_free(builder);
}
