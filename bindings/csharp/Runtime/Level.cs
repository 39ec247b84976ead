using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>What a level file cannot say for itself.</summary>
    public sealed class ReadOptions
    {
        /// <summary>Tiled and LDtk: what blocks. Each is the name of a layer, a class or an IntGrid value, or a custom property as <c>name=value</c>.</summary>
        public IEnumerable<string> Walls { get; set; }

        /// <summary>LDtk and Foundry: the levels, worlds or scene to read, by name.</summary>
        public IEnumerable<string> Levels { get; set; }

        /// <summary>Tiled: the layers whose tiles stand up as sprites, by name.</summary>
        public IEnumerable<string> Upright { get; set; }

        /// <summary>Folders whose pictures a written level may hold, besides the level's own. Any other picture is written only as its path.</summary>
        public IEnumerable<string> PictureRoots { get; set; }

        /// <summary>WKT and GeoJSON: what a polygon encloses.</summary>
        public Polygons Polygons { get; set; }

        /// <summary>WKT and GeoJSON: what the coordinates are, if not what they seem.</summary>
        public Coordinates Coordinates { get; set; }

        /// <summary>ROS: whether sight passes through unknown cells.</summary>
        public bool UnknownIsFree { get; set; }

        /// <summary>Pictures: whether the light pixels are the walls.</summary>
        public bool Invert { get; set; }

        /// <summary>Leaves out the background, the sprites and all else that is only drawn.</summary>
        public bool SkipPictures { get; set; }
    }

    /// <summary>All that a level file holds, whatever its format, and what its reader has to say about it.</summary>
    public sealed unsafe class Level : NativeObject
    {
        /// <summary>An empty level.</summary>
        public Level() : this(Make(0, static (_, made) => Native.lm_level_new(made))) { }

        internal Level(IntPtr made) : base(made, Native.lm_level_free) { }

        private delegate Result Reader(Options* options, IntPtr* made);

        /// <summary>What the reader chose where the file does not say. Show these to the user.</summary>
        public string[] Notes => Lines(Get<Bytes>(static (level, text) => Native.lm_level_notes(level, text)));

        /// <summary>What the reader left out or changed. Show these to the user.</summary>
        public string[] Warnings => Lines(Get<Bytes>(static (level, text) => Native.lm_level_warnings(level, text)));

        /// <summary>The bounds or, without any, a box round the contents.</summary>
        public Rect? Frame => Info.Frame is { IsZero: false } frame ? frame : null;

        /// <summary>The side of a tile, if the level is a grid of them with a corner at the origin.</summary>
        public double? Cell => Info.Cell is > 0 and var cell ? cell : null;

        /// <summary>Whether y grows downward in pictures.</summary>
        public bool YDown => Info.YDown;

        /// <summary>The squares or hexagons that it is played on, if it is a tabletop's map.</summary>
        public MapGrid? Grid
        {
            get
            {
                bool hasGrid;
                MapGrid grid;
                Native.lm_level_grid(Handle, &hasGrid, &grid).Check();
                return hasGrid ? grid : null;
            }
        }

        /// <summary>The unit of the grid's distance, such as <c>ft</c>. It may be empty.</summary>
        public string GridUnit => Get<Bytes>(static (level, text) => Native.lm_level_grid_unit(level, text)).TakeText();

        private LevelInfo Info => Get<LevelInfo>(static (level, info) => Native.lm_level_info(level, info));

        /// <summary>Reads a level of any format from disk, with the files that it names.</summary>
        public static Level Read(string path, ReadOptions options = null) => Load(options, (given, made) =>
        {
            fixed (byte* name = Bytes.Of(path ?? throw new ArgumentNullException(nameof(path)))) return Native.lm_level_read(name, given, made);
        });

        /// <summary>Reads a level from the first of these files, with the others that it names. Its format goes by its name.</summary>
        public static Level ReadFrom(IEnumerable<(string Name, byte[] Bytes)> files, ReadOptions options = null)
        {
            var (pins, pinned) = (new List<GCHandle>(), new List<File>());
            byte* Pin(byte[] bytes)
            {
                pins.Add(GCHandle.Alloc(bytes ?? throw new ArgumentNullException(nameof(files)), GCHandleType.Pinned));
                return (byte*)pins[pins.Count - 1].AddrOfPinnedObject();
            }
            try
            {
                foreach (var (name, bytes) in files ?? throw new ArgumentNullException(nameof(files)))
                    pinned.Add(new File { Name = Pin(Bytes.Of(name)), Bytes = Pin(bytes), ByteCount = (nuint)bytes.Length });
                return Load(options, (given, made) =>
                {
                    fixed (File* first = pinned.ToArray()) return Native.lm_level_read_from(first, (nuint)pinned.Count, given, made);
                });
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
            }
        }

        /// <summary>Builds the scene. An occluder's index is its place in the level.</summary>
        public Scene Scene() => new Scene(Get<IntPtr>(static (level, made) => Native.lm_level_scene(level, made)));

        /// <summary>The lights, the sun, the sprites and the background, ready to draw and to ask.</summary>
        public Lighting Lighting() => new Lighting(Get<IntPtr>(static (level, made) => Native.lm_level_lighting(level, made)));

        /// <summary>Replaces the occluders, the bounds and the weld with those of a scene as it is now.</summary>
        public void SetScene(Scene scene) => Native.lm_level_set_scene(Handle, HandleOf(scene, nameof(scene))).Check();

        /// <summary>Replaces the light, the sprites and the background with those of a lighting as it is now.</summary>
        public void SetLighting(Lighting lighting) => Native.lm_level_set_lighting(Handle, HandleOf(lighting, nameof(lighting))).Check();

        /// <summary>Where a position in the file's coordinates, such as a longitude and a latitude, lies in the level.</summary>
        public Point ToLevel(Point position)
        {
            Point point;
            Native.lm_level_to_level(Handle, position, &point).Check();
            return point;
        }

        /// <summary>The sky over it. It must say where on the globe it lies.</summary>
        public Sky Sky => Get<Sky>(static (level, sky) => Native.lm_level_sky(level, sky));

        /// <summary>A point of the level, in the file's coordinates.</summary>
        public Point ToFile(Point point)
        {
            Point position;
            Native.lm_level_to_file(Handle, point, &position).Check();
            return position;
        }

        /// <summary>The level as a file in Lightmesh's own format, with its pictures inside it.</summary>
        public string Json() => Get<Bytes>(static (level, text) => Native.lm_level_json(level, text)).TakeText();

        /// <summary>The walls and lights as a GeoJSON file.</summary>
        public string GeoJson() => Get<Bytes>(static (level, text) => Native.lm_level_geojson(level, text)).TakeText();

        private static string[] Lines(Bytes text) => text.TakeText().Split('\n', StringSplitOptions.RemoveEmptyEntries);

        private static Level Load(ReadOptions options, Reader read)
        {
            IntPtr made;
            options ??= new ReadOptions();
            static byte[] Joined(IEnumerable<string> names) => names == null ? null : Bytes.Of(string.Join("\n", names));
            fixed (byte* walls = Joined(options.Walls), levels = Joined(options.Levels), upright = Joined(options.Upright), roots = Joined(options.PictureRoots))
            {
                var given = new Options
                {
                    Walls = walls,
                    Levels = levels,
                    Upright = upright,
                    PictureRoots = roots,
                    Polygons = options.Polygons,
                    Coordinates = options.Coordinates,
                    UnknownIsFree = options.UnknownIsFree,
                    Invert = options.Invert,
                    SkipPictures = options.SkipPictures,
                    IsCsharp = true,
                };
                read(&given, &made).Check();
            }
            return new Level(made);
        }
    }
}
