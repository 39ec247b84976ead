// A floor's graph, and a town's hours of sun.

#include "check.h"

static void graph(void) {
  LmLevel *level;
  LmScene *scene;
  LmLattice lattice;
  LmCells *cells;
  LmGraph *graph;
  LmEye eye = lm_eye_at((LmPoint){0, 0});
  LmPoint seed = {20, 8};
  OK(lm_level_read("examples/museum.dxf", &(LmOptions){.walls = "walls"}, &level));
  OK(lm_level_scene(level, &scene));
  OK(lm_lattice_of_multiples((LmRect){{-1, -1}, {41, 31}}, 4, &lattice));
  OK(lm_scene_cells(scene, &lattice, &eye, &seed, 1, NULL, &cells));
  OK(lm_scene_graph(scene, cells, &eye, NULL, &graph));

  LmPoint centers[99];
  LmGraphMeasures measures[99];
  int32_t depths[99];
  uint32_t node, neighbours[99];
  size_t count, degree;
  double steps = 0;
  OK(lm_cells_centers(cells, centers, 99, &count));
  OK(lm_cells_nearest(cells, scene, &eye, seed, &node));
  CHECK(centers[node].x == 20 && centers[node].y == 8);
  FAILS(lm_graph_measures(graph, 0, NULL, measures, 99), LM_RESULT_BAD_VALUE, "nodes, and not 99");
  OK(lm_graph_measures(graph, 0, NULL, measures, count));
  OK(lm_graph_step_depth(graph, &node, 1, depths, count));
  OK(lm_graph_neighbours(graph, node, neighbours, 99, &degree));
  for (size_t other = 0; other < count; other++) steps += depths[other];
  CHECK(measures[node].connectivity == degree && measures[node].mean_depth == steps / (count - 1));

  LmProgress *progress;
  uint64_t lines[99];
  OK(lm_progress_new(&progress));
  OK(lm_progress_stop(progress));
  FAILS(lm_graph_through_vision(graph, progress, lines, count), LM_RESULT_STOPPED, "stopped");
  lm_progress_free(progress);
  lm_graph_free(graph);
  lm_cells_free(cells);
  lm_scene_free(scene);
  lm_level_free(level);
}

static void sunshine(void) {
  LmLevel *level;
  LmScene *scene;
  LmSky sky;
  LmSensor tower = {0};
  LmSunStep steps[99];
  LmSunshine found;
  LmDate day = {2025, 12, 21};
  size_t count;
  OK(lm_level_read("examples/town.geojson", NULL, &level));
  OK(lm_level_scene(level, &scene));
  OK(lm_level_sky(level, &sky));
  OK(lm_level_to_level(level, (LmPoint){11.25536, 43.77124}, &tower.position));
  OK(lm_sky_path(sky, day, day, 30, steps, 99, &count));
  OK(lm_scene_sun_hours(scene, steps, count, INFINITY, NULL, &tower, 1, &found));
  CHECK(found.surface == LM_SURFACE_ROOF && found.height == 46 && found.shade_hours == 0);
  CHECK(found.sun_hours > 8.8 && found.sun_hours < 8.9);
  FAILS(lm_sky_path(sky, day, (LmDate){2025, 2, 30}, 0, steps, 99, &count), LM_RESULT_BAD_VALUE, "date");
  lm_scene_free(scene);
  lm_level_free(level);
}

int main(void) {
  graph();
  sunshine();
}
