// Each lamp's `Silhouette`s, in its own tile: the share of its light that gets past them.

struct Cast {
    @builtin(position) position: vec4f,
    // The projection, and the opacity.
    @location(0) values: vec4f,
    @location(1) @interpolate(flat, either) picture: vec4f,
    // The left, top, right and bottom of the tile.
    @location(2) @interpolate(flat, either) tile: vec4f,
}

@vertex
fn place_cast(
    @location(0) position: vec4f,
    @location(1) values: vec4f,
    @location(2) picture: vec4f,
    @location(3) tile: vec4f,
) -> Cast {
    return Cast(position, values, picture, tile);
}

@fragment
fn shade_cast(in: Cast) -> @location(0) vec4f {
    let is_in_tile = all(in.position.xy > in.tile.xy) && all(in.position.xy < in.tile.zw);
    let alpha = sample_atlas(in.picture, in.values.xy / in.values.z).a;
    return vec4(1.0 - alpha * in.values.w * f32(is_in_tile));
}
