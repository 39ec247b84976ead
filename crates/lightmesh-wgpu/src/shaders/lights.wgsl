// Adds up a `LightMesh`, and a `BounceMesh`.
//
// Fans and patches weigh each pixel by the exact area of it that they cover, as the CPU renderer
// does. So edges are smooth with one sample a pixel, and where a patch cancels the edge of a fan
// no pixel falls to both or to neither.

const TABLE_WIDTH = 1024u;
// Keeps sums, and the differences that patches make, finite in 16 bits.
const BRIGHTEST = 8192.0;

struct Lit {
    @builtin(position) position: vec4f,
    // The offset from the light, along and across its axis, as shares of its range.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) color: vec3f,
    // The kind of falloff, its inner share, and the cosines of the cone.
    @location(2) @interpolate(flat, either) shape: vec4f,
    // The axis, then the height and a pixel as shares of the range.
    @location(3) @interpolate(flat, either) stance: vec4f,
    @location(4) @interpolate(flat, either) cookie: vec4f,
    // Three edges in pixels: the y at each end, the x at the upper end, and dx / dy.
    @location(5) @interpolate(flat, either) from_y: vec3f,
    @location(6) @interpolate(flat, either) to_y: vec3f,
    @location(7) @interpolate(flat, either) top_x: vec3f,
    @location(8) @interpolate(flat, either) slope: vec3f,
    // The numerator and the denominator of a patch, the place across its fade, and the overlap.
    @location(9) ratio: vec4f,
    @location(10) @interpolate(flat, either) cubic: vec4f,
    // The `Tile` of its mask, and last of all 1 for a source of darkness.
    @location(11) @interpolate(flat, either) tile: vec4f,
    @location(12) @interpolate(flat, either) placing: vec4f,
}

fn table_place(index: u32) -> vec2u {
    return vec2(index % TABLE_WIDTH, index / TABLE_WIDTH);
}

// The offset in the scene from a position of the mesh to a pixel.
fn offset_to(pixel: vec2f, position: vec2f) -> vec2f {
    let pixels = pixel - apply(view.to_pixels, position);
    return vec2(dot(view.from_pixels.x.xy, pixels), dot(view.from_pixels.y.xy, pixels));
}

fn lit_at(pixel: vec2f, light: f32, weight: f32) -> Lit {
    let first = table_place(4u * u32(light));
    let place = textureLoad(light_table, first, 0);
    let color = textureLoad(light_table, first + vec2(1u, 0u), 0);
    let aim = textureLoad(light_table, first + vec2(2u, 0u), 0);
    let offset = offset_to(pixel, place.xy) / place.z;
    var out: Lit;
    out.position = clip(pixel);
    out.local = vec2(dot(offset, aim.xy), offset.y * aim.x - offset.x * aim.y);
    out.color = clamp(color.rgb, vec3(-BRIGHTEST), vec3(BRIGHTEST)) * weight;
    out.stance = vec4(aim.xy, min(place.w / place.z, 1e9), view.pixel / place.z);
    if ANY_FALLOFF || HAZE {
        let rest = textureLoad(light_table, first + vec2(3u, 0u), 0);
        out.shape = vec4(color.w, rest.x, aim.zw);
        out.color *= select(1.0, rest.z, HAZE);
        // A light with no haze need cover no pixel.
        out.position *= f32(!HAZE || rest.z > 0.0);
    }
    if TABLETOP && !HAZE {
        // `LightData::has_rings`. Those lamps have passes of their own.
        let has_rings = color.w > 3.5 && all(color.rgb >= vec3(0.0));
        out.position *= f32(has_rings == (RINGED || COUNTS));
        if COUNTS {
            out.color = vec3(min(max(color.r, max(color.g, color.b)), 1.0) * weight);
        }
    }
    let places = u32(light) * select(1u, 3u, MASKS);
    if COOKIES {
        out.cookie = textureLoad(place_table, table_place(places), 0);
    }
    if MASKS {
        out.tile = textureLoad(place_table, table_place(places + 1u), 0);
        out.placing = textureLoad(place_table, table_place(places + 2u), 0);
    }
    out.placing.w = f32(min(color.r, min(color.g, color.b)) < 0.0);
    return out;
}

// A corner of a trapezoid that holds the middle of every pixel that a triangle touches. It stands
// on the longest side, and its top follows the next longest, so slivers grow no spikes.
//
//                _..--3
//        _..--''c     |
//     1'' _.--'' \    |
//     | a'________b   |
//     0---------------2
fn wrap(p: vec2f, q: vec2f, r: vec2f, corner: u32) -> vec2f {
    let facing = vec3(distance(q, r), distance(r, p), distance(p, q));
    let shortest = min(facing.x, min(facing.y, facing.z));
    // The sharpest corner, then the other two.
    var a = r;
    var b = p;
    var c = q;
    if facing.x == shortest {
        a = p;
        b = q;
        c = r;
    } else if facing.y == shortest {
        a = q;
        b = r;
        c = p;
    }
    let is_swapped = distance(a, c) > distance(a, b);
    let base = select(b, c, is_swapped) - a;
    let top = select(c, b, is_swapped) - a;
    let height = base.x * top.y - base.y * top.x;
    if height == 0.0 {
        return a;
    }
    let along = normalize(base);
    let up = vec2(-along.y, along.x) * sign(height);
    let rise = dot(top, up) / dot(top, along);
    // How far a pixel reaches from its middle in each direction, with a hair for the rasteriser.
    let margin = 0.5 * (abs(along.x) + abs(along.y)) + 0.01;
    let x = select(-margin, length(base) + margin, corner >= 2u);
    let y = select(-margin, rise * (x + margin) + margin, (corner & 1u) == 1u);
    return a + along * x + up * y;
}

// A corner of the strip that draws a triangle, and where that lies in pixels.
struct Wrapped {
    lit: Lit,
    pixel: vec2f,
}

fn wrap_triangle(a: vec2f, b: vec2f, c: vec2f, corner: u32, light: f32, weight: f32) -> Wrapped {
    let p = apply(view.to_pixels, a);
    let q = apply(view.to_pixels, b);
    let r = apply(view.to_pixels, c);
    let pixel = wrap(p, q, r, corner);
    return Wrapped(with_edges(lit_at(pixel, light, weight * view.downward), p, q, r), pixel);
}

fn with_edges(lit: Lit, p: vec2f, q: vec2f, r: vec2f) -> Lit {
    var out = lit;
    let xs = vec3(p.x, q.x, r.x);
    let ys = vec3(p.y, q.y, r.y);
    // Measured from the top, an edge rounds the same way in both triangles that share it.
    let down = ys.yzx - ys;
    let is_level = abs(down) < vec3(1e-12);
    out.slope = (xs.yzx - xs) / select(down, vec3(1.0), is_level);
    out.top_x = select(xs.yzx, xs, down > vec3(0.0));
    out.from_y = ys;
    out.to_y = ys.yzx;
    return out;
}

// The signed share of the pixel in the triangle: the sum of the areas to the left of its edges.
fn coverage(in: Lit) -> f32 {
    let corner = floor(in.position.xy);
    let from_y = in.from_y - corner.y;
    let to_y = in.to_y - corner.y;
    let top = min(from_y, to_y);
    let enters = saturate(from_y);
    let leaves = saturate(to_y);
    let top_x = in.top_x - corner.x;
    let first = top_x + (enters - top) * in.slope;
    let last = top_x + (leaves - top) * in.slope;
    // The mean of `saturate(x)` between them. The hair gives an upright edge a width to divide by.
    let left = min(first, last) - 5e-5;
    let right = max(first, last) + 5e-5;
    let per_width = 1.0 / max(right - left, vec3(1e-5));
    let inner_left = saturate(left);
    let inner_right = saturate(right);
    let within = (inner_right - inner_left) * (inner_right + inner_left) * 0.5;
    return dot(leaves - enters, within * per_width + saturate((right - 1.0) * per_width));
}

fn within_rings(in: Lit, d: f32) -> vec2f {
    return saturate((vec2(1.0, in.shape.y) - d) / in.stance.w + 0.5);
}

// `LightData::shine`.
fn falloff(in: Lit) -> f32 {
    let squared = dot(in.local, in.local);
    if !ANY_FALLOFF {
        let left = max(1.0 - squared, 0.0);
        return left * left;
    }
    let d = sqrt(squared);
    let kind = in.shape.x;
    let inner = in.shape.y;
    let rings = within_rings(in, d);
    let out = saturate((d - inner) / max(1.0 - inner, 1e-6));
    var share = rings.x;
    share = select(share, saturate(1.0 - d), kind > 0.5);
    share = select(share, (1.0 - out * out) * (1.0 - out * out), kind > 1.5);
    share = select(share, saturate(1.0 - squared) / (1.0 + 25.0 * squared), kind > 2.5);
    share = select(share, dot(rings, vec2(0.25, 0.75)), kind > 3.5);
    return share * cone(in, d);
}

fn cone(in: Lit, d: f32) -> f32 {
    let pixel = in.stance.w;    let outer = in.shape.z;
    let narrowest = sqrt(max(1.0 - outer * outer, 0.0)) * pixel;
    let width = max(d * max(in.shape.w - outer, 1e-7), max(narrowest, 1e-30));
    let t = select(saturate((in.local.x - d * outer) / width), 1.0, outer < -1.0);
    return t * t * (3.0 - 2.0 * t);
}

fn shine(in: Lit, weight: f32) -> vec4f {
    var light = in.color * (falloff(in) * weight);
    if COUNTS {
        let d = length(in.local);
        light = in.color * vec3(within_rings(in, d), 0.0) * (cone(in, d) * weight);
    } else if COOKIES {
        let uv = 0.5 + in.local * vec2(0.5, 0.5 * view.downward);
        light *= select(vec3(1.0), sample_atlas(in.cookie, uv).rgb, in.cookie.z > 0.0);
    }
    if MASKS {
        let texel = in.position.xy * in.placing.z + in.placing.xy;
        let inner = min(max(texel, in.tile.xy + 0.5), in.tile.zw - 0.5);
        let passed = textureSampleLevel(masks_or_bloom, bilinear, inner / vec2f(textureDimensions(masks_or_bloom)), 0.0).r;
        light *= select(1.0, passed, all(texel > in.tile.xy) && all(texel < in.tile.zw));
    }
    if TABLETOP && in.placing.w > 0.0 {
        return vec4(0.0, 0.0, 0.0, -dot(light, LUMINANCE));
    }
    // Upright cards have brought their own haze.
    if UPRIGHTS {
        light *= 1.0 - textureLoad(upright_veil, vec2u(in.position.xy), 0).b;
    }
    if NORMALS {
        let axis = in.stance.xy;
        let away = axis * in.local.x + vec2(-axis.y, axis.x) * in.local.y;
        let to_light = vec3(-away, in.stance.z);
        let normal = textureLoad(normal_layer, vec2u(in.position.xy), 0).xyz;
        light *= relief(normal, to_light * inverseSqrt(dot(to_light, to_light) + 1e-30));
    }
    return vec4(light, 0.0);
}

@vertex
fn place_stepped(@location(0) vertex: vec4f) -> Lit {
    return lit_at(apply(view.to_pixels, vertex.xy), vertex.z, vertex.w);
}

@fragment
fn shade_stepped(in: Lit) -> @location(0) vec4f {
    return shine(in, 1.0);
}

@vertex
fn place_fan(
    @builtin(vertex_index) corner: u32,
    @location(0) first: vec4f,
    @location(1) rest: vec4f,
) -> Lit {
    return wrap_triangle(first.xy, first.zw, rest.xy, corner, rest.z, rest.w).lit;
}

@fragment
fn shade_fan(in: Lit) -> @location(0) vec4f {
    return shine(in, coverage(in));
}

// Vertices 0 to 3 draw the first half of the patch, and 4 to 7 the second.
@vertex
fn place_patch(
    @builtin(vertex_index) vertex: u32,
    @location(0) first: vec4f,
    @location(1) last: vec4f,
    @location(2) numerator: vec4f,
    @location(3) denominator: vec4f,
    @location(4) cubic: vec4f,
    @location(5) fade: vec4f,
) -> Lit {
    let rest = select(vec4(first.zw, last.xy), last, vertex >= 4u);
    let wrapped = wrap_triangle(first.xy, rest.xy, rest.zw, vertex % 4u, numerator.w, 1.0);
    let offset = vec3(offset_to(wrapped.pixel, first.xy), 1.0);
    var out = wrapped.lit;
    out.ratio = vec4(dot(numerator.xyz, offset), dot(denominator.xyz, offset), dot(fade.xyz, offset), fade.w);
    out.cubic = cubic;
    return out;
}

// `Patch::weight`.
@fragment
fn shade_patch(in: Lit) -> @location(0) vec4f {
    let t = saturate(in.ratio.x / max(in.ratio.y, 1e-20));
    var weight = in.cubic.x + t * (in.cubic.y + t * (in.cubic.z + t * in.cubic.w));
    if FADES {
        let share = abs(weight);
        let x = clamp(in.ratio.z, -1.0, 1.0);
        let kept = 0.5 + x * (0.63 - x * x * (0.07 + 0.06 * x * x));
        let extreme = select(max(share + kept - 1.0, 0.0), min(share, kept), in.ratio.w > 0.0);
        weight = mix(share * kept, extreme, abs(in.ratio.w)) * sign(weight);
    }
    return shine(in, weight * coverage(in));
}

// Here `ratio` is the light, and `color` the most that it is at any corner.
@vertex
fn place_bounce(
    @builtin(vertex_index) corner: u32,
    @location(0) a: vec2f,
    @location(1) a_light: vec3f,
    @location(2) b: vec2f,
    @location(3) b_light: vec3f,
    @location(4) c: vec2f,
    @location(5) c_light: vec3f,
) -> Lit {
    let p = apply(view.to_pixels, a);
    let q = apply(view.to_pixels, b);
    let r = apply(view.to_pixels, c);
    let area = determinant(mat2x2(q - p, r - p));
    let pixel = select(wrap(p, q, r, corner), p, abs(area) < 1e-6);
    let toward_b = determinant(mat2x2(pixel - p, r - p)) / area;
    let toward_c = determinant(mat2x2(q - p, pixel - p)) / area;
    var out: Lit;
    out.position = clip(pixel);
    out.ratio = vec4(a_light + (b_light - a_light) * toward_b + (c_light - a_light) * toward_c, 0.0);
    out.color = min(max(a_light, max(b_light, c_light)), vec3(BRIGHTEST));
    return with_edges(out, p, q, r);
}

@fragment
fn shade_bounce(in: Lit) -> @location(0) vec4f {
    // Rounding leaves a trace outside the triangle, which may be across a wall.
    let share = abs(coverage(in));
    return vec4(clamp(in.ratio.rgb, vec3(0.0), in.color) * select(0.0, share, share > 1.0 / 2048.0), 0.0);
}
