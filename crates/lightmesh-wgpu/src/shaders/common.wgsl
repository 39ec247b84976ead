// What all the shaders share. A "pixel" is a block of the picture, counted from its top left.

struct Affine {
    x: vec4f,
    y: vec4f,
}

struct View {
    // From the positions of the mesh that is being drawn.
    to_pixels: Affine,
    // These three are from pixels. `from_pixels` is precise only for offsets.
    from_pixels: Affine,
    to_ground: Affine,
    to_fog: Affine,
    ambient: vec4f,
    sunlight: vec4f,
    unseen: vec4f,
    remembered: vec4f,
    darkvision: vec4f,
    // Places in the atlas.
    gradient: vec4f,
    foot_mask: vec4f,
    size: vec2f,
    sun_direction: vec2f,
    // The part of the target that the picture fills.
    corner: vec2f,
    extent: vec2f,
    sun_stretch: f32,
    sun_falloff: f32,
    // The longer side of a pixel, in the scene's units.
    pixel: f32,
    // 1 if y grows down the screen, or -1.
    downward: f32,
    exposure: f32,
    // The side of a pixel in the target.
    block: f32,
    tone_map: u32,
    crisp: u32,
    repeats: u32,
    bloom: f32,
    // `Look::bloom_square`.
    bloom_square: u32,
}

@group(0) @binding(0) var light_table: texture_2d<f32>;
@group(0) @binding(1) var place_table: texture_2d<f32>;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var ground_picture: texture_2d<f32>;
@group(0) @binding(4) var normal_layer: texture_2d<f32>;
@group(0) @binding(5) var sprite_layer: texture_2d<f32>;
@group(0) @binding(6) var sunlight_layer: texture_2d<f32>;
@group(0) @binding(7) var light_layer: texture_2d<f32>;
@group(0) @binding(8) var sight_layer: texture_2d<f32>;
@group(0) @binding(9) var fog_cells: texture_2d<f32>;
@group(0) @binding(10) var glow_layer: texture_2d<f32>;
@group(0) @binding(11) var own_ground: texture_2d<f32>;
@group(0) @binding(12) var upright_light: texture_2d<f32>;
@group(0) @binding(13) var upright_veil: texture_2d<f32>;
@group(0) @binding(14) var emission_layer: texture_2d<f32>;
// The lamps' masks, or the bloom: no pass needs both, and WebGL2 has no room for a 17th texture.
@group(0) @binding(15) var masks_or_bloom: texture_2d<f32>;
@group(0) @binding(16) var bilinear: sampler;
@group(0) @binding(17) var<uniform> view: View;

const LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

fn apply(map: Affine, point: vec2f) -> vec2f {
    return vec2(dot(map.x.xy, point) + map.x.z, dot(map.y.xy, point) + map.y.z);
}

fn clip(pixel: vec2f) -> vec4f {
    return vec4(pixel / view.size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

fn project(position: vec2f) -> vec4f {
    return clip(apply(view.to_pixels, position));
}

fn encode(linear: vec3f) -> vec3f {
    let curved = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return select(curved, linear * 12.92, linear <= vec3(0.0031308));
}

// A normal map's texel. Maps write flat ground as 128, so that is the middle.
fn unpack_normal(texel: vec3f) -> vec3f {
    let read = texel - 128.0 / 255.0;
    return read / max(length(read), 1e-6);
}

// `Image::sample`, of the picture at `place`: its left, top, width and height.
fn sample_atlas(place: vec4f, uv: vec2f) -> vec4f {
    let texel = place.xy + clamp(uv * place.zw, vec2(0.5), place.zw - 0.5);
    return textureSampleLevel(atlas, bilinear, texel / vec2f(textureDimensions(atlas)), 0.0);
}

// For a crisp look, the middle of the texel that holds `uv`.
fn snap(uv: vec2f, size: vec2f) -> vec2f {
    return select(uv, (floor(uv * size) + 0.5) / size, view.crisp != 0u);
}

// `Background::relief`.
fn relief(normal: vec3f, to_light: vec3f) -> f32 {
    return max(1.0 + dot(normal, to_light) - to_light.z, 0.0);
}
