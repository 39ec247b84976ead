// What the generated structs need besides their fields, which are in Native.g.cs, and their defaults in Records.g.cs.

using System;
using System.Numerics;

namespace Lightmesh
{
    /// <summary>The senses that a wall blocks, or that an eye or a light uses. The 30 bits from 4 up are your own.</summary>
    [Flags]
    public enum Channels : uint
    {
        None = 0,
        Sight = 1,
        Light = 2,
        Movement = 4,
        Sound = 8,
        All = uint.MaxValue,
    }

    public partial struct Point
    {
        public Point(double x, double y) => (X, Y) = (x, y);

        public static implicit operator Point((double X, double Y) pair) => new Point(pair.X, pair.Y);

        public static implicit operator Point(Vector2 vector) => new Point(vector.X, vector.Y);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Rect
    {
        public Rect(Point min, Point max) => (Min, Max) = (min, max);

        internal readonly bool IsZero => Min.X == 0 && Min.Y == 0 && Max.X == 0 && Max.Y == 0;
    }

    public partial struct Color
    {
        internal static readonly Color None = new Color(float.NegativeInfinity, float.NegativeInfinity, float.NegativeInfinity);

        /// <summary>From linear components.</summary>
        public Color(float r, float g, float b) => (R, G, B) = (r, g, b);

        /// <summary>From sRGB bytes, as colour pickers give them.</summary>
        public static Color Srgb(byte r, byte g, byte b) => Native.lm_color_srgb(r, g, b);
    }

    public partial struct Transform
    {
        /// <summary>Turns about the origin by <paramref name="angle"/> radians, then moves the origin to <paramref name="position"/>.</summary>
        public static Transform Pose(Point position, double angle = 0) => Native.lm_transform_pose(position, angle);
    }

    public partial struct Tile
    {
        public Tile(int x, int y) => (X, Y) = (x, y);

        public static implicit operator Tile((int X, int Y) pair) => new Tile(pair.X, pair.Y);
    }

    public partial struct OccluderId : IEquatable<OccluderId>
    {
        public readonly bool IsNone => Bits == 0;

        /// <summary>A small number for indexing your own arrays, reused after a removal; -1 for none. After a ray scan it is the collider's number.</summary>
        public readonly int Index => unchecked((int)Native.lm_occluder_index(this));

        public static bool operator ==(OccluderId a, OccluderId b) => a.Bits == b.Bits;

        public static bool operator !=(OccluderId a, OccluderId b) => a.Bits != b.Bits;

        public readonly bool Equals(OccluderId other) => this == other;

        public override readonly bool Equals(object other) => other is OccluderId id && this == id;

        public override readonly int GetHashCode() => Bits.GetHashCode();
    }

    public partial struct LightId : IEquatable<LightId>
    {
        public static bool operator ==(LightId a, LightId b) => a.Bits == b.Bits;

        public static bool operator !=(LightId a, LightId b) => a.Bits != b.Bits;

        public readonly bool Equals(LightId other) => this == other;

        public override readonly bool Equals(object other) => other is LightId id && this == id;

        public override readonly int GetHashCode() => Bits.GetHashCode();
    }

    public partial struct Eye
    {
        /// <summary>An eye that sees all round from the ground, as far as <paramref name="range"/> or the bounds.</summary>
        public static Eye At(Point position, double range)
        {
            Eye eye = Blank;
            (eye.Position, eye.Range) = (position, range);
            return eye;
        }

        /// <summary>Sees only within a cone <paramref name="fov"/> radians wide, centred on <paramref name="facing"/>.</summary>
        public readonly Eye Cone(double facing, double fov)
        {
            Eye eye = this;
            (eye.Facing, eye.Fov) = (facing, fov);
            return eye;
        }

        /// <summary>A copy that also sees through these occluders, for as long as they stay pinned.</summary>
        internal readonly unsafe Eye Through(OccluderId* ids, int count)
        {
            Eye eye = this;
            eye.AlsoIgnored = ids;
            eye.AlsoIgnoredCount = (nuint)count;
            return eye;
        }
    }

    public partial struct Light
    {
        /// <summary>A copy that also shines through these occluders, for as long as they stay pinned.</summary>
        internal readonly unsafe Light Through(OccluderId* ids, int count)
        {
            Light light = this;
            light.AlsoIgnored = ids;
            light.AlsoIgnoredCount = (nuint)count;
            return light;
        }
    }

    public partial struct Target
    {
        public static implicit operator Target(Point position) => At(position);

        public static implicit operator Target((double X, double Y) position) => At(position);
    }

    public partial struct Camera
    {
        public Camera(Point center, Point size, double angle = 0) => (Center, Size, Angle) = (center, size, angle);

        /// <summary>The camera that shows exactly this rectangle.</summary>
        public static implicit operator Camera(Rect area) => Native.lm_camera_from(area);

        /// <summary>The map to the scene from the pixels of a picture of this size, whose top left is (0, 0).</summary>
        public readonly Transform ToScene(int width, int height, bool yDown = false) => Native.lm_camera_to_scene(this, width, height, yDown);
    }

    public partial struct Lattice
    {
        /// <summary>Cells of side <paramref name="spacing"/> from the least corner of an area, as many as have their centres in it.</summary>
        public unsafe Lattice(Rect area, double spacing)
        {
            Lattice made;
            Native.lm_lattice_new(area, spacing, &made).Check();
            this = made;
        }

        /// <summary>Cells whose centres are the whole multiples of <paramref name="spacing"/> in an area, as depthmapX lays them.</summary>
        public static unsafe Lattice OfMultiples(Rect area, double spacing)
        {
            Lattice made;
            Native.lm_lattice_of_multiples(area, spacing, &made).Check();
            return made;
        }
    }
}
