// The passes over the whole picture: the ground's normals, and the steps of `Frame`.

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
    // Maps write flat ground as 128, so that is the middle.
    let read = textureSampleLevel(normal_layer, bilinear, spot.uv, 0.0).xyz - 128.0 / 255.0;
    let turned = read * vec3(1.0, -view.downward, 1.0) / max(length(read), 1e-6);
    var normal = select(flat, turned, spot.is_inside);
    if SPRITES {
        normal = mix(normal, flat, textureLoad(sprite_layer, vec2u(position.xy), 0).a);
    }
    return vec4(normal, 0.0);
}

fn encode(linear: vec3f) -> vec3f {
    let curved = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return select(curved, linear * 12.92, linear <= vec3(0.0031308));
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
    if GLOWS {
        let glow = textureLoad(glow_layer, pixel, 0);
        light = mix(light, vec3(1.0), glow.r) + glow.g;
    }
    return light;
}

// The formula of `Veil`, with `FogRaster::sample`.
fn veiled(pixel: vec2u, ground: vec3f, light: vec3f) -> vec3f {
    let sight = saturate(textureLoad(sight_layer, pixel, 0).rg);
    var hidden = view.unseen.rgb;
    if FOG {
        let uv = apply(view.to_fog, vec2f(pixel) + 0.5);
        let known = saturate(4.0 * textureSampleLevel(fog_cells, bilinear, uv, 0.0).r - 3.0);
        let grey = dot(ground, vec3(0.2126, 0.7152, 0.0722));
        hidden = mix(hidden, view.remembered.rgb * grey, known * f32(all(uv == saturate(uv))));
    }
    return mix(hidden, ground * max(light, view.darkvision.rgb * sight.g), sight.r);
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
        ground = own.rgb;
        if !LINEAR_TARGET && !SRGB_TARGET {
            ground = decode(ground);
        }
    } else if is_outside {
        discard;
    }
    let light = light_at(pixel);
    var color = ground * light;
    if VEIL {
        color = veiled(pixel, ground, light);
    }
    return select(vec4(develop(color, pixel), own.a), own, is_outside);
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
