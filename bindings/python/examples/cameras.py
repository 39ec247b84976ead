"""Few cameras that together see nearly all of a museum's floor."""

from pathlib import Path

import lightmesh as lm
import numpy as np

REACH, WANTED = 12, 0.98

plan = lm.Scene.read(Path(__file__).parents[3] / "examples/museum.dxf", walls="walls")
graph = plan.graph(0.5, inside=(20, 8), range=REACH)
sees = graph.matrix().astype(np.int32)
sees.setdiag(1)

# Taking the camera that adds most, again and again, comes within a logarithm of the fewest.
unseen, cameras = np.ones(len(graph.centers), np.int32), []
while unseen.mean() > 1 - WANTED:
    cameras.append(int(np.argmax(np.asarray(sees @ unseen))))
    unseen[sees[cameras[-1:]].indices] = 0
    print(f"{graph.centers[cameras[-1]]}: {1 - unseen.mean():.1%} of the floor")

covered = lm.union(plan.views(graph.centers[cameras], range=REACH))
print(f"{len(cameras)} cameras cover {covered.area:.0f} m² of {len(unseen) * graph.spacing**2:.0f}")
