// `SunShading`, and the glows. The shadows write the share of sunlight that arrives and not the
// shade, because 16 bits are finest near zero, and so is the eye.

fn fade(distance: f32) -> f32 {
    return 1.0 - saturate(distance * view.sun_falloff);
}

struct Flat {
    @builtin(position) position: vec4f,
    // The middle of a pixel may lie outside a sliver, where these mean nothing.
    @location(0) @interpolate(perspective, centroid) values: vec2f,
}

@vertex
fn place_outline(@location(0) vertex: vec4f) -> Flat {
    return Flat(project(vertex.xy), vertex.zw);
}

@fragment
fn shade_outline(in: Flat) -> @location(0) vec4f {
    return vec4(1.0 - sample_atlas(view.gradient, vec2(in.values.x, 0.5)).a * fade(in.values.y));
}

struct Pane {
    @builtin(position) position: vec4f,
    // The tint and the distance.
    @location(0) @interpolate(perspective, centroid) values: vec4f,
}

@vertex
fn place_tint(@location(0) first: vec3f, @location(1) rest: vec3f) -> Pane {
    return Pane(project(first.xy), vec4(first.z, rest));
}

@fragment
fn shade_tint(in: Pane) -> @location(0) vec4f {
    return vec4(mix(vec3(1.0), in.values.rgb, fade(in.values.w)), 1.0);
}

@vertex
fn place_roof(@location(0) vertex: vec3f) -> Flat {
    return Flat(project(vertex.xy), vertex.zz);
}

@fragment
fn shade_roof(in: Flat) -> @location(0) vec4f {
    return vec4(1.0 - in.values.x);
}

struct Quad {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) place: vec4f,
    @location(1) @interpolate(flat, either) uv_bounds: vec4f,
    // In its picture, and for a silhouette in the foot mask.
    @location(2) uv: vec4f,
    // A glow's settings and opacity; a silhouette's offset from its root, its masking and its opacity.
    @location(3) values: vec4f,
}

fn bounded_uv(in: Quad) -> vec2f {
    return min(max(in.uv.xy, in.uv_bounds.xy), in.uv_bounds.zw);
}

@vertex
fn place_silhouette(
    @location(0) place: vec4f,
    // The root, and the offset from it that the sun does not turn.
    @location(1) stand: vec4f,
    // The offset across the light, the height, the greatest stretch and the opacity.
    @location(2) body: vec4f,
    @location(3) uv: vec4f,
    @location(4) uv_bounds: vec4f,
    // The narrowing, and whether it is masked.
    @location(5) rest: vec4f,
) -> Quad {
    let along = view.sun_direction;
    let thrown = along * (body.y * min(view.sun_stretch, body.z)) + vec2(along.y, -along.x) * body.x;
    let offset = stand.zw * saturate(4.0 - abs(dot(along, rest.xy))) + thrown;
    return Quad(project(stand.xy + offset), place, uv_bounds, uv, vec4(offset, rest.z, body.w));
}

@fragment
fn shade_silhouette(in: Quad) -> @location(0) vec4f {
    let alpha = sample_atlas(in.place, bounded_uv(in)).a;
    let mask = select(1.0, sample_atlas(view.foot_mask, in.uv.zw).a, in.values.z > 0.5);
    return vec4(1.0 - alpha * mask * in.values.w * fade(length(in.values.xy)));
}

@vertex
fn place_glow(
    @location(0) place: vec4f,
    @location(1) vertex: vec4f,
    @location(2) uv_bounds: vec4f,
    @location(3) values: vec4f,
) -> Quad {
    return Quad(project(vertex.xy), place, uv_bounds, vertex.zwzw, values);
}

@fragment
fn color_glow(in: Quad) -> @location(0) vec4f {
    let alpha = sample_atlas(in.place, snap(bounded_uv(in), in.place.zw)).a;
    return vec4(in.values.rgb, 1.0) * (alpha * in.values.w);
}
