using System;

namespace Lightmesh
{
    public unsafe partial struct Sky
    {
        /// <summary>The sky over a longitude and a latitude, for a scene whose +x is east and +y north.</summary>
        public static Sky Over(Point place) => Native.lm_sky_over(place);

        public readonly Sun SunAt(DateTimeOffset time)
        {
            Sun sun;
            Native.lm_sky_sun_at(this, time.ToUnixTimeMilliseconds() / 1000.0, &sun).Check();
            return sun;
        }

        /// <summary>The sun from each sunrise to each sunset of these days, in steps of at most <paramref name="minutes"/>: by default 2, and more over a long span.</summary>
        public readonly SunStep[] Path(DateTime first, DateTime last, double minutes = 0)
        {
            static Date Day(DateTime day) => new() { Year = day.Year, Month = day.Month, Day = day.Day };
            SunStep[] steps = null;
            return Results.List(
                ref steps,
                (sky: this, first: Day(first), last: Day(last), minutes),
                static (it, step, room, count) => Native.lm_sky_path(it.sky, it.first, it.last, it.minutes, step, room, count)).ToArray();
        }
    }

    public partial struct Sensor
    {
        /// <summary>At this height or else on the ground or, within a solid, on its roof.</summary>
        public Sensor(Point position, double? height = null) => (Position, Height, HasHeight) = (position, height ?? 0, height.HasValue);
    }

    public sealed unsafe partial class Scene
    {
        /// <summary>The sunshine at each sensor. What has no height takes <paramref name="defaultHeight"/>, and is refused without one. It uses all cores.</summary>
        public void SunHours(
            ReadOnlySpan<Sensor> sensors, ReadOnlySpan<SunStep> path, Span<Sunshine> sunshine, double defaultHeight = double.PositiveInfinity, Progress progress = null)
        {
            Results.CheckLength(sunshine.Length, sensors.Length, nameof(sunshine));
            fixed (Sensor* sensor = sensors)
            fixed (SunStep* step = path)
            fixed (Sunshine* first = sunshine)
                Native.lm_scene_sun_hours(Handle, step, (nuint)path.Length, defaultHeight, progress?.Handle ?? None, sensor, (nuint)sensors.Length, first).Check();
        }

        /// <summary>Sensors about <paramref name="spacing"/> apart over the sides of the solids, but for what another solid covers.</summary>
        public ReadOnlySpan<Sensor> Facades(double spacing, ref Sensor[] buffer, double defaultHeight = double.PositiveInfinity) =>
            Results.List(
                ref buffer,
                (Handle, spacing, defaultHeight),
                static (it, first, room, count) => Native.lm_scene_facades(it.Handle, it.spacing, it.defaultHeight, first, room, count));

        /// <summary>The ground that the occluders shade, or that one does: each outline, followed by its holes.</summary>
        public Shape Shadows(Sun sun, OccluderId occluder = default)
        {
            IntPtr made;
            return new Shape(Native.lm_scene_shadows(Handle, &sun, occluder, &made), &made);
        }
    }
}
