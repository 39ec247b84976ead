// The passes over the whole picture: the ground's normals, bloom, and the steps of `Frame`.

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(select(vec2(-1.0), vec2(3.0), vec2(corner == 1u, corner == 2u)), 0.0, 1.0);
}

// Where a pixel lies in a picture of the background, and whether that is inside it.
struct Spot {
    uv: vec2f,
    is_inside: bool,
}

fn spot_on_ground(pixel: vec2f, size: vec2u) -> Spot {
    let anywhere = apply(view.to_ground, pixel);
    let uv = select(anywhere, fract(anywhere), view.repeats != 0u);
    return Spot(snap(uv, vec2f(size)), all(uv == saturate(uv)));
}

// Here `normal_layer` is the background's map.
@fragment
fn tilt(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let flat = vec3(0.0, 0.0, 1.0);
    let spot = spot_on_ground(position.xy, textureDimensions(normal_layer));
    let normal = unpack_normal(textureSampleLevel(normal_layer, bilinear, spot.uv, 0.0).xyz);
    return vec4(select(flat, normal * vec3(1.0, -view.downward, 1.0), spot.is_inside), 0.0);
}

fn decode(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

fn ground_at(pixel: vec2u) -> vec3f {
    var ground = vec3(1.0);
    if BACKGROUND {
        let spot = spot_on_ground(vec2f(pixel) + 0.5, textureDimensions(ground_picture));
        let color = textureSampleLevel(ground_picture, bilinear, spot.uv, 0.0);
        ground = select(ground, color.rgb + (1.0 - color.a), spot.is_inside);
    }
    if SPRITES {
        let sprites = textureLoad(sprite_layer, pixel, 0);
        ground = ground * (1.0 - sprites.a) + sprites.rgb;
    }
    return ground;
}

fn light_at(pixel: vec2u) -> vec3f {
    var light = view.ambient.rgb;
    if LIGHTS {
        light += clamp(textureLoad(light_layer, pixel, 0).rgb, vec3(0.0), vec3(65504.0));
    }
    if SUN {
        let arriving = textureLoad(sunlight_layer, pixel, 0);
        var share = select(arriving.rrr, arriving.rgb, TINTS);
        if NORMALS {
            let to_sun = normalize(vec3(-view.sun_direction * view.sun_stretch, 1.0));
            share *= relief(textureLoad(normal_layer, pixel, 0).xyz, to_sun);
        }
        light += view.sunlight.rgb * share;
    }
    return light;
}

// `LightData::overlap`. Here `light_layer` is the sum of the lamps with rings, and `sight_layer` their counts.
@fragment
fn add_rings(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let sum = min(textureLoad(light_layer, vec2u(position.xy), 0).rgb, vec3(65504.0));
    let counts = max(textureLoad(sight_layer, vec2u(position.xy), 0).rg, vec2(0.0));
    let overlap = dot(min(counts, vec2(1.0)), vec2(0.25, 0.75)) / max(dot(counts, vec2(0.25, 0.75)), 1e-9);
    return vec4(max(sum * overlap - view.ambient.rgb, vec3(0.0)), 0.0);
}

// `FogRaster::sample`.
fn known_at(pixel: vec2u) -> f32 {
    let uv = apply(view.to_fog, vec2f(pixel) + 0.5);
    let known = saturate(4.0 * textureSampleLevel(fog_cells, bilinear, uv, 0.0).r - 3.0);
    return known * f32(FOG && all(uv == saturate(uv)));
}

// The steps of `Frame`, and the formula of `Veil`.
fn color_at(pixel: vec2u, ground: vec3f) -> vec3f {
    var light = light_at(pixel);
    // How far it is seen, and known.
    var veil = vec2(1.0, 0.0);
    if VEIL {
        let sight = saturate(textureLoad(sight_layer, pixel, 0).rg);
        light = max(light, view.darkvision.rgb * sight.g);
        veil = vec2(sight.r, known_at(pixel));
    }
    if DARKNESS {
        light *= 1.0 - saturate(textureLoad(light_layer, pixel, 0).a);
    }
    if UPRIGHTS {
        let own = textureLoad(upright_veil, pixel, 0);
        light = light * (1.0 - own.b) + textureLoad(upright_light, pixel, 0).rgb;
        veil = veil * (1.0 - own.b) + own.rg;
    }
    if GLOWS {
        let glow = textureLoad(glow_layer, pixel, 0);
        light = mix(light, vec3(1.0), glow.r) + glow.g;
    }
    var color = ground * light;
    if EMISSION {
        color += clamp(textureLoad(emission_layer, pixel, 0).rgb, vec3(0.0), vec3(65504.0));
    }
    if VEIL {
        let grey = dot(ground, LUMINANCE);
        color = mix(mix(view.unseen.rgb, view.remembered.rgb * grey, veil.y), color, veil.x);
    }
    return color;
}

// The caller's own ground, as it is stored, to linear light.
fn decode_own(own: vec3f) -> vec3f {
    return select(decode(own), own, LINEAR_TARGET || SRGB_TARGET);
}

// One square of `Look::bloom_square`.
@fragment
fn brights(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let first = vec2u(position.xy) * view.bloom_square;
    let end = min(first + view.bloom_square, vec2u(view.size));
    var sum = vec3(0.0);
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            var ground = ground_at(vec2(x, y));
            if OWN_GROUND {
                ground = decode_own(textureLoad(own_ground, vec2u(view.corner + vec2f(vec2(x, y)) * view.block), 0).rgb);
            }
            sum += max(color_at(vec2(x, y), ground) * view.exposure - 0.5, vec3(0.0));
        }
    }
    return vec4(min(sum / f32(view.bloom_square * view.bloom_square), vec3(65504.0)), 0.0);
}

// By `Look::bloom_weight`.
fn blur(position: vec2f, step: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(masks_or_bloom));
    var sum = vec4(0.0);
    for (var squares = -12; squares <= 12; squares++) {
        let at = vec2i(position) + step * squares;
        let inside = clamp(at, vec2(0), size - 1);
        sum += textureLoad(masks_or_bloom, inside, 0) * (exp(-f32(squares * squares) / 32.0) / 10.009 * f32(all(at == inside)));
    }
    return sum;
}

@fragment
fn blur_across(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blur(position.xy, vec2(1, 0));
}

@fragment
fn blur_down(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blur(position.xy, vec2(0, 1));
}

// `Look::threshold`, when it dithers.
fn threshold(pixel: vec2u) -> f32 {
    let bits = vec3(0u, 1u, 2u);
    let digits = ((vec3(pixel.x ^ pixel.y) >> bits) & vec3(1u)) * 2u + ((vec3(pixel.y) >> bits) & vec3(1u));
    return (dot(vec3f(digits), vec3(16.0, 4.0, 1.0)) + 0.5) / 64.0;
}

// What to write so that the target shows this linear colour, by the `Look`.
fn develop(linear: vec3f, pixel: vec2u) -> vec3f {
    var color = linear * view.exposure;
    if BLOOM {
        let covered = vec2f(textureDimensions(masks_or_bloom) * view.bloom_square);
        color += view.bloom * textureSampleLevel(masks_or_bloom, bilinear, (vec2f(pixel) + 0.5) / covered, 0.0).rgb;
    }
    if TONE_MAP {
        let left = 1.0 / (1.0 + 0.25 * color);
        color = select(1.0 - left * left * (left * left), color / (1.0 + color), view.tone_map == 1u);
    }
    if LINEAR_TARGET || (SRGB_TARGET && !DITHER) {
        return color;
    }
    color = encode(saturate(color));
    if DITHER {
        color = floor(color * 255.0 + threshold(pixel)) / 255.0;
    }
    if SRGB_TARGET {
        color = decode(color);
    }
    return color;
}

@fragment
fn compose(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = position.xy - view.corner;
    let is_outside = any(place < vec2(0.0)) || any(place > view.extent);
    let pixel = vec2u(clamp(place / view.block, vec2(0.0), view.size - 1.0));
    var own = vec4(1.0);
    var ground = ground_at(pixel);
    if OWN_GROUND {
        own = textureLoad(own_ground, vec2u(position.xy), 0);
        ground = decode_own(own.rgb);
    } else if is_outside {
        discard;
    }
    return select(vec4(develop(color_at(pixel, ground), pixel), own.a), own, is_outside);
}

struct Stroke {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec3f,
}

const HALF_STROKE = 0.75;

// The viewport is the picture, so that lines stay inside it.
@vertex
fn place_line(
    @builtin(vertex_index) corner: u32,
    @location(0) ends: vec4f,
    @location(1) color: vec3f,
) -> Stroke {
    let start = apply(view.to_pixels, ends.xy) * view.block;
    let end = apply(view.to_pixels, ends.zw) * view.block;
    let along = (end - start) / max(distance(start, end), 1e-9);
    let side = vec2(-along.y, along.x) * select(-HALF_STROKE, HALF_STROKE, (corner & 1u) == 1u);
    let place = select(start, end, corner >= 2u) + side;
    return Stroke(clip(place / view.extent * view.size), color);
}

@fragment
fn shade_line(in: Stroke) -> @location(0) vec4f {
    return vec4(select(encode(saturate(in.color)), in.color, LINEAR_TARGET || SRGB_TARGET), 1.0);
}
