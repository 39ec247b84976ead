// A `CardMesh`. Each pass lays one thing, multiplied by alpha, over what is behind it.

// Finite in 16 bits.
const BRIGHTEST = 65504.0;

struct Corner {
    // Its position, and its place in its pictures.
    @location(0) at: vec4f,
    @location(1) uv_bounds: vec4f,
    // Places in the atlas. A picture that it lacks has no width.
    @location(2) picture: vec4f,
    @location(3) normals: vec4f,
    @location(4) emissive: vec4f,
    @location(5) tint_and_emission: vec4f,
    @location(6) light_and_seen: vec4f,
    @location(7) haze_and_known: vec4f,
    @location(8) tilt_x_and_upright: vec4f,
    @location(9) tilt_y_and_shade: vec4f,
    @location(10) tilt_z: vec4f,
}

struct Card {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) uv_bounds: vec4f,
    @location(2) @interpolate(flat, either) picture: vec4f,
    @location(3) @interpolate(flat, either) normals: vec4f,
    @location(4) @interpolate(flat, either) emissive: vec4f,
    @location(5) @interpolate(flat, either) tint_and_emission: vec4f,
    @location(6) light_and_seen: vec4f,
    @location(7) haze_and_known: vec4f,
    @location(8) tilt_x: vec3f,
    @location(9) tilt_y: vec3f,
    @location(10) tilt_z: vec3f,
    // 1 if it stands upright, and the sun's shade on it if not.
    @location(11) @interpolate(flat, either) stance: vec2f,
}

@vertex
fn place_card(in: Corner) -> Card {
    return Card(
        project(in.at.xy), in.at.zw, in.uv_bounds, in.picture, in.normals, in.emissive,
        in.tint_and_emission, in.light_and_seen, in.haze_and_known,
        in.tilt_x_and_upright.xyz, in.tilt_y_and_shade.xyz, in.tilt_z.xyz,
        vec2(in.tilt_x_and_upright.w, in.tilt_y_and_shade.w),
    );
}

fn read(in: Card, place: vec4f, otherwise: vec4f) -> vec4f {
    let uv = min(max(in.uv, in.uv_bounds.xy), in.uv_bounds.zw);
    return select(otherwise, sample_atlas(place, snap(uv, place.zw)), place.z > 0.0);
}

// A wall's face has no picture, and covers all of its card.
fn alpha(in: Card) -> f32 {
    return read(in, in.picture, vec4(1.0)).a;
}

fn normal(in: Card) -> vec3f {
    // The atlas holds colours, so its decoding and its alpha are undone.
    let texel = read(in, in.normals, vec4(0.0));
    return select(vec3(0.0, 0.0, 1.0), unpack_normal(encode(texel.rgb / texel.a)), texel.a > 0.0);
}

@fragment
fn color_card(in: Card) -> @location(0) vec4f {
    return read(in, in.picture, vec4(0.0)) * vec4(in.tint_and_emission.rgb, 1.0);
}

@fragment
fn shade_card(in: Card) -> @location(0) vec4f {
    return vec4(vec3(1.0 - in.stance.y), 1.0) * (alpha(in) * (1.0 - in.stance.x));
}

@fragment
fn tilt_card(in: Card) -> @location(0) vec4f {
    let n = normal(in);
    return vec4(in.tilt_x.xy * n.x + in.tilt_y.xy * n.y, n.z, 1.0) * (alpha(in) * (1.0 - in.stance.x));
}

// The formula of `CardLight::tilt`.
@fragment
fn light_card(in: Card) -> @location(0) vec4f {
    let n = normal(in);
    let light = in.light_and_seen.rgb + in.tilt_x * n.x + in.tilt_y * n.y + in.tilt_z * (n.z - 1.0);
    return vec4(clamp(light, vec3(0.0), vec3(BRIGHTEST)) * in.stance.x, 1.0) * alpha(in);
}

@fragment
fn veil_card(in: Card) -> @location(0) vec4f {
    return vec4(vec3(in.light_and_seen.w, in.haze_and_known.w, 1.0) * in.stance.x, 1.0) * alpha(in);
}

@fragment
fn emit_card(in: Card) -> @location(0) vec4f {
    let emitted = read(in, in.emissive, vec4(0.0)).rgb * in.tint_and_emission.w;
    return vec4(min(emitted + in.haze_and_known.rgb * in.stance.x, vec3(BRIGHTEST)), 1.0) * alpha(in);
}
