// Times CGAL's visibility classes, with the exact kernel, for bench-sight.
//
// Standard input holds the segments, the eyes, and then commands. Each command is answered by one
// line: the seconds that it took and, for a view, the area from each eye.

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_walk_along_line_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Rotational_sweep_visibility_2.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;
using Expansion = CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false>;
using Sweep = CGAL::Rotational_sweep_visibility_2<Arrangement, CGAL::Tag_false>;
using Clock = std::chrono::steady_clock;

struct Eye {
  Point at;
  Arrangement::Face_const_handle face;
};

static Point read_point() {
  double x, y;
  std::cin >> x >> y;
  return {x, y};
}

static double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

static double area(Arrangement::Face_handle face) {
  double doubled = 0;
  auto edge = face->outer_ccb();
  do {
    const Point &a = edge->source()->point(), &b = edge->target()->point();
    doubled += CGAL::to_double(a.x() * b.y() - a.y() * b.x());
  } while (++edge != face->outer_ccb());
  return doubled / 2;
}

// Only compute_visibility is timed: not locating the eye, measuring the result or freeing it.
template <class Visibility>
static void view(const Visibility &visibility, const std::vector<Eye> &eyes, size_t count) {
  double seconds = 0;
  std::vector<double> areas;
  for (size_t index = 0; index < count; ++index) {
    Arrangement region;
    auto start = Clock::now();
    auto face = visibility.compute_visibility(eyes[index].at, eyes[index].face, region);
    seconds += seconds_since(start);
    areas.push_back(area(face));
  }
  std::cout << seconds;
  for (double area : areas) std::cout << ' ' << area;
  std::cout << std::endl;
}

int main() {
  std::cout.precision(17);
  size_t count;
  std::vector<Arrangement::X_monotone_curve_2> segments;
  for (std::cin >> count; count > 0; --count) {
    Point from = read_point(), to = read_point();
    if (from != to) segments.emplace_back(from, to);
  }
  Arrangement walls;
  CGAL::insert(walls, segments.begin(), segments.end());
  std::vector<Point> places;
  for (std::cin >> count; count > 0; --count) places.push_back(read_point());

  CGAL::Arr_walk_along_line_point_location<Arrangement> locator(walls);
  std::vector<Eye> eyes;
  for (const Point &at : places) {
    CGAL::Object found = locator.locate(at);
    eyes.push_back({at, CGAL::object_cast<Arrangement::Face_const_handle>(found)});
  }

  Expansion expansion(walls);
  Sweep sweep(walls);
  for (std::string command; std::cin >> command >> count;) {
    if (command == "expansion") {
      view(expansion, eyes, count);
    } else if (command == "sweep") {
      view(sweep, eyes, count);
    } else {
      auto start = Clock::now();
      Arrangement built;
      CGAL::insert(built, segments.begin(), segments.end());
      Expansion triangulated(built);
      std::cout << seconds_since(start) << std::endl;
    }
  }
}
