# Turns the samples of docs/csharp.md into tests.
BEGIN { print "using System.Diagnostics;\nusing System.IO;\nusing LM = Lightmesh;" }

/^```csharp/ {
  is_open = 1
  count++
  engine = $2 == "unity" ? "UnityEngine" : $2 == "godot" ? "Godot" : ""
  print "namespace " (engine ? engine : "Manual") " { static class Line" NR "Tests { public static void Runs() {"
  is_map = $3 == "map"
  if (is_map) print "using var scene = Room(out _); using var lighting = new LM.Lighting(); lighting.Add(LM.Light.At((2, 5), 9)); LM.Camera camera = Bounds;"
  else if (engine) print "using var region = new LM.Region(); Room(out _).View(LM.Eye.At((2, 5)), region);"
  next
}

/^```/ && is_open {
  is_open = 0
  if (is_map) print "Equal((texture.Shown[4 * (270 * 960 + 190)] > 240, texture.Shown[4 * (270 * 960 + 800)]), (true, 0));"
  else if (engine) print "Equal(mesh.TriangleCount > 4, true);"
  print "} } }"
}

is_open

END { exit count == 0 }
