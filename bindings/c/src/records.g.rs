// Generated from the engine's records by `cargo run -p bindings-generate`.

/// What an occluder blocks. The default blocks everything, from both sides.
/// Start from `lm_rules_default`.
#[repr(C)]
pub struct LmRules {
    /// The channels that it blocks.
    pub blocks: u32,
    /// Of those, the channels on which it is terrain: a line passes the first terrain wall that it
    /// crosses and stops at the second, so a thicket is seen into but not through.
    pub terrain: u32,
    /// If set, it blocks only eyes that stand on this side.
    pub one_way: Unchecked<LmSide>,
    /// A lit solid blocks where a line leaves it, so it shades only what lies behind it.
    pub lit: bool,
    /// Marks it as a door, for editors and files. Any occluder can be opened.
    pub door: bool,
    /// While open, it blocks nothing.
    pub open: bool,
    /// The height of its underside: above 0 it floats.
    pub base: f64,
    /// The height of its top, infinite by default. A line at that height or above passes over it.
    pub height: f64,
    /// Makes it glass, water or foliage, which stops neither sight nor light. It multiplies the
    /// light that crosses a wall, or enters a solid, by this colour. `LM_NONE` in all three parts
    /// leaves it unset.
    pub tint: LmColor,
    /// In three-quarter view, how far up the screen the art shows its front. That much is lit from
    /// the ground before each edge that faces down the screen.
    pub face: f64,
    /// With bounced light, the share of each colour that it gives back. Each is below 1. `LM_NONE`
    /// in all three parts leaves it unset.
    pub reflects: LmColor,
    /// With bounced light, the light that it gives off itself.
    pub emits: LmColor,
    /// The channels on which a thin wall lets through a source that is nearer to it than the
    /// threshold, as a window does. It always stops walkers, the sun and bounced light.
    pub proximity: u32,
    /// The channels on which a thin wall lets through a source that is farther than the threshold.
    pub reverse_proximity: u32,
    /// The threshold for sight, and for your own channels. At 0 nothing gets through.
    pub sight_threshold: f64,
    /// The threshold for light.
    pub light_threshold: f64,
    /// The threshold for sound.
    pub sound_threshold: f64,
    /// Whether a source gets less far past the wall the nearer it is to the threshold.
    pub attenuation: bool,
    /// Marks a door that players are not told of.
    pub secret: bool,
    /// Marks a door as locked. The engine only keeps it.
    pub locked: bool,
}

/// An `LmRules` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_rules_default() -> LmRules {
    LmRules { ..LmRules::of(&Rules::blank(), &mut NoTextures) }
}

const _: () = assert!(Rules::FIELDS.len() == 20, "run cargo run -p bindings-generate");

impl LmRules {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        let is_zeroed = self.blocks == 0 && self.height == 0.0; Failure::check(!is_zeroed, "the rules are zeroed; start from lm_rules_default, or Rules.Default in C#")
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Rules> {
        self.check_made()?;
        let mut made = Rules::blank();
        made.blocks = Channels(self.blocks);
        made.terrain = Channels(self.terrain);
        made.one_way = self.one_way.get()?.into();
        made.lit = self.lit;
        made.door = self.door;
        made.open = self.open;
        made.base = self.base;
        made.height = self.height;
        made.tint = unless(self.tint.into(), NO_COLOR);
        made.face = self.face;
        made.reflects = unless(self.reflects.into(), NO_COLOR);
        made.emits = self.emits.into();
        made.proximity = Channels(self.proximity);
        made.reverse_proximity = Channels(self.reverse_proximity);
        made.sight_threshold = self.sight_threshold;
        made.light_threshold = self.light_threshold;
        made.sound_threshold = self.sound_threshold;
        made.attenuation = self.attenuation;
        made.secret = self.secret;
        made.locked = self.locked;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Rules, textures: &mut impl Numbering) -> Self {
        let (blocks) = it.blocks.0;
        let (terrain) = it.terrain.0;
        let (one_way) = Unchecked::new(it.one_way.into());
        let (lit) = it.lit;
        let (door) = it.door;
        let (open) = it.open;
        let (base) = it.base;
        let (height) = it.height;
        let (tint) = it.tint.unwrap_or(NO_COLOR).into();
        let (face) = it.face;
        let (reflects) = it.reflects.unwrap_or(NO_COLOR).into();
        let (emits) = it.emits.into();
        let (proximity) = it.proximity.0;
        let (reverse_proximity) = it.reverse_proximity.0;
        let (sight_threshold) = it.sight_threshold;
        let (light_threshold) = it.light_threshold;
        let (sound_threshold) = it.sound_threshold;
        let (attenuation) = it.attenuation;
        let (secret) = it.secret;
        let (locked) = it.locked;
        Self { blocks, terrain, one_way, lit, door, open, base, height, tint, face, reflects, emits, proximity, reverse_proximity, sight_threshold, light_threshold, sound_threshold, attenuation, secret, locked }
    }
}

/// Where a view is taken from, and what limits it.
/// Start from `lm_eye_at`.
#[repr(C)]
pub struct LmEye {
    /// Where it stands.
    pub position: LmPoint,
    /// How far it sees, if not as far as the bounds. Infinity is as far as the bounds.
    pub range: f64,
    /// The direction in which it looks, in radians.
    pub facing: f64,
    /// The whole width of its cone in radians. A full turn or more sees all round.
    pub fov: f64,
    /// How high above the ground it is.
    pub height: f64,
    /// It is stopped by walls that block any of these.
    pub channels: u32,
    /// How far the chords of an outline or a mesh may lie inside the arcs that they stand for. The
    /// default is 1/2000 of the range. 0 gives that.
    pub arc_tolerance: f64,
    /// Where it stands on a thin wall, a direction toward the only side that it sees. Zero is none.
    pub mount: LmPoint,
    /// Occluders that it sees through, such as its own body. This is one of them, or zero.
    pub ignored: LmOccluderId,
    /// Any more of them.
    pub also_ignored: In<LmOccluderId>,
    pub also_ignored_count: usize,
    /// It sees nothing outside this rectangle, as if the scene had these bounds. Zeroes are none.
    pub clip: LmRect,
    /// How high the things are that it looks for. By default they are level with it. Otherwise its
    /// region lacks the dead ground behind low walls, and may have holes. `LM_NONE` leaves it
    /// unset.
    pub target_height: f64,
}

/// An `LmEye` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_eye_at(position: LmPoint) -> LmEye {
    LmEye { position, ..LmEye::of(&Eye::blank(), &mut NoTextures) }
}

const _: () = assert!(Eye::FIELDS.len() == 11, "run cargo run -p bindings-generate");

impl LmEye {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        let is_zeroed = self.channels == 0 && self.fov == 0.0; Failure::check(!is_zeroed, "the eye is zeroed; start from lm_eye_at, or Eye.At in C#")
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Eye> {
        self.check_made()?;
        let mut made = Eye::blank();
        made.position = self.position.into_point();
        made.range = unless(self.range, f64::INFINITY);
        made.facing = self.facing;
        made.fov = self.fov;
        made.height = self.height;
        made.channels = Channels(self.channels);
        made.arc_tolerance = unless(self.arc_tolerance, 0.0);
        made.clip = self.clip.optional();
        made.target_height = unless(self.target_height, NONE);
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Eye, textures: &mut impl Numbering) -> Self {
        let (position) = it.position.into();
        let (range) = it.range.unwrap_or(f64::INFINITY);
        let (facing) = it.facing;
        let (fov) = it.fov;
        let (height) = it.height;
        let (channels) = it.channels.0;
        let (arc_tolerance) = it.arc_tolerance.unwrap_or(0.0);
        let (mount) = LmPoint::default();
        let (ignored, also_ignored, also_ignored_count) = (LmOccluderId::default(), In::NULL, 0);
        let (clip) = it.clip.map(Into::into).unwrap_or_default();
        let (target_height) = it.target_height.unwrap_or(NONE);
        Self { position, range, facing, fov, height, channels, arc_tolerance, mount, ignored, also_ignored, also_ignored_count, clip, target_height }
    }
}

/// A point or spot light.
/// Start from `lm_light_at`.
#[repr(C)]
pub struct LmLight {
    /// Where it stands.
    pub position: LmPoint,
    /// How far it reaches.
    pub range: f64,
    /// Its colour. The default is white.
    pub color: LmColor,
    /// What the colour is multiplied by. The default is 1; 0 switches it off.
    pub intensity: f32,
    /// How it weakens with distance.
    pub falloff: Unchecked<LmFalloff>,
    /// The radius of bright light, for the falloff that has one.
    pub bright: f64,
    /// The radius of the disc that shines. At 0, the default, shadows are hard.
    pub source_radius: f64,
    /// The direction of its cone and of its cookie's rightward axis, in radians.
    pub facing: f64,
    /// Its cone, unless it shines all round. This is its whole width, or infinity.
    pub spot_outer: f64,
    /// The whole width of the cone within which it is at full strength.
    pub spot_inner: f64,
    /// A picture that tints it, stretched over the square round its range. It is a texture's
    /// number, or `LM_NO_TEXTURE`.
    pub cookie: u32,
    /// It is stopped by walls that block any of these. With none it casts no shadows.
    pub channels: u32,
    /// How high it hangs. The shadows of lower occluders end, and it shines down on normal maps.
    pub height: f64,
    /// How deep it soaks into the solids that it strikes, straight in from each lit face.
    pub soak: f64,
    /// Where it stands on a thin wall, the side that it lights. Zero is none.
    pub mount: LmPoint,
    /// Occluders that it shines through, such as whoever carries it. This is one of them, or zero.
    pub ignored: LmOccluderId,
    /// Any more of them.
    pub also_ignored: In<LmOccluderId>,
    pub also_ignored_count: usize,
    /// Whether it is only drawn, like a guard's cone: no question counts it, and no fog.
    pub for_show: bool,
    /// Whether sprites cast their shapes from it, as they do by default.
    pub silhouettes: bool,
    /// The share of its light that also shows in the air, whatever the colour of the ground.
    pub haze: f32,
    /// The most of its strength that it loses as it wavers, from 0 to 1. It follows the lighting's
    /// time.
    pub flicker: f32,
    /// Whether it is a source of darkness. It takes away the share of all light that it would add
    /// to white, whatever its colour. From a half on, darkvision fails too.
    pub darkness: bool,
}

/// An `LmLight` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_light_at(position: LmPoint, range: f64) -> LmLight {
    LmLight { position, range, ..LmLight::of(&Light::blank(), &mut NoTextures) }
}

const _: () = assert!(Light::FIELDS.len() == 19, "run cargo run -p bindings-generate");

impl LmLight {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        let is_zeroed = self.channels == 0 && self.spot_outer == 0.0; Failure::check(!is_zeroed, "the light is zeroed; start from lm_light_at, or Light.At in C#")
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Light> {
        self.check_made()?;
        let mut made = Light::blank();
        made.position = self.position.into_point();
        made.range = self.range;
        made.color = self.color.into();
        made.intensity = self.intensity;
        made.falloff = self.falloff.get()?.with(self.bright);
        made.source_radius = self.source_radius;
        made.facing = self.facing;
        made.spot = unless(self.spot_outer, f64::INFINITY).map(|outer| Spot { inner: self.spot_inner, outer });
        made.cookie = textures.optional(self.cookie)?;
        made.channels = Channels(self.channels);
        made.height = self.height;
        made.soak = self.soak;
        made.mount = self.mount.direction();
        made.ignored = self.ignored.with(self.also_ignored.slice(self.also_ignored_count)?).collect();
        made.for_show = self.for_show;
        made.silhouettes = self.silhouettes;
        made.haze = self.haze;
        made.flicker = self.flicker;
        made.darkness = self.darkness;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Light, textures: &mut impl Numbering) -> Self {
        let (position) = it.position.into();
        let (range) = it.range;
        let (color) = it.color.into();
        let (intensity) = it.intensity;
        let (falloff, bright) = LmFalloff::of(it.falloff);
        let (source_radius) = it.source_radius;
        let (facing) = it.facing;
        let (spot_outer, spot_inner) = it.spot.map_or((f64::INFINITY, 0.0), |spot| (spot.outer, spot.inner));
        let (cookie) = it.cookie.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (channels) = it.channels.0;
        let (height) = it.height;
        let (soak) = it.soak;
        let (mount) = it.mount.unwrap_or_default().into();
        let (ignored, also_ignored, also_ignored_count) = (it.ignored.first().map(|&id| id.into()).unwrap_or_default(), In::NULL, 0);
        let (for_show) = it.for_show;
        let (silhouettes) = it.silhouettes;
        let (haze) = it.haze;
        let (flicker) = it.flicker;
        let (darkness) = it.darkness;
        Self { position, range, color, intensity, falloff, bright, source_radius, facing, spot_outer, spot_inner, cookie, channels, height, soak, mount, ignored, also_ignored, also_ignored_count, for_show, silhouettes, haze, flicker, darkness }
    }
}

/// Parallel light from a height in the sky, whose shadows end.
/// Start from `lm_sun_at`.
#[repr(C)]
pub struct LmSun {
    /// The direction in which shadows fall, in radians.
    pub shadow_direction: f64,
    /// Its angle above the horizon in radians, from -pi/2 to pi/2. Below 0 it gives no light.
    pub elevation: f64,
    /// Its colour. The default is white.
    pub color: LmColor,
    /// What the colour is multiplied by. The default is 1.
    pub intensity: f32,
    /// The width of the soft fringe round the shadows of outlines and sprites. The default is 0.
    pub softness: f64,
    /// Shadows fade as `1 - saturate(distance * falloff)`. The default is 0.
    pub falloff: f64,
    /// The length at which shadows are cut short. The default is infinite.
    pub max_length: f64,
    /// The height that stands in for an occluder's infinite one. It too is infinite by default, and
    /// then such a shadow crosses the whole scene.
    pub default_height: f64,
    /// How outlines become shadows. If set, each is its convex hull: fewer triangles, but hollows
    /// are filled.
    pub hull: bool,
    /// Occluders cast shadows if they block any of these. The default is `LIGHT`.
    pub channels: u32,
    /// Its alpha is the shade across the fringe, from inside on the left to outside on the right.
    /// It is a texture's number, or `LM_NO_TEXTURE`.
    pub gradient: u32,
    /// Its alpha masks each `RoundFoot`, with the root in the middle of its bottom edge. It is a
    /// texture's number, or `LM_NO_TEXTURE`.
    pub foot_mask: u32,
    /// Its alpha is the shade of each `Blob`. It is a texture's number, or `LM_NO_TEXTURE`.
    pub blob: u32,
    /// Whether a `Lighting` only draws it: no question about light counts it.
    pub for_show: bool,
}

/// An `LmSun` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sun_at(shadow_direction: f64, elevation: f64) -> LmSun {
    LmSun { shadow_direction, elevation, ..LmSun::of(&Sun::blank(), &mut NoTextures) }
}

const _: () = assert!(Sun::FIELDS.len() == 14, "run cargo run -p bindings-generate");

impl LmSun {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        let is_zeroed = self.channels == 0 && self.max_length == 0.0; Failure::check(!is_zeroed, "the sun is zeroed; start from lm_sun_at, or Sun.At in C#")
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Sun> {
        self.check_made()?;
        let mut made = Sun::blank();
        made.shadow_direction = self.shadow_direction;
        made.elevation = self.elevation;
        made.color = self.color.into();
        made.intensity = self.intensity;
        made.softness = self.softness;
        made.falloff = self.falloff;
        made.max_length = self.max_length;
        made.default_height = self.default_height;
        made.outlines = if self.hull { Outlines::Hull } else { Outlines::Exact };
        made.channels = Channels(self.channels);
        made.gradient = textures.optional(self.gradient)?;
        made.foot_mask = textures.optional(self.foot_mask)?;
        made.blob = textures.optional(self.blob)?;
        made.for_show = self.for_show;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Sun, textures: &mut impl Numbering) -> Self {
        let (shadow_direction) = it.shadow_direction;
        let (elevation) = it.elevation;
        let (color) = it.color.into();
        let (intensity) = it.intensity;
        let (softness) = it.softness;
        let (falloff) = it.falloff;
        let (max_length) = it.max_length;
        let (default_height) = it.default_height;
        let (hull) = it.outlines == Outlines::Hull;
        let (channels) = it.channels.0;
        let (gradient) = it.gradient.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (foot_mask) = it.foot_mask.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (blob) = it.blob.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (for_show) = it.for_show;
        Self { shadow_direction, elevation, color, intensity, softness, falloff, max_length, default_height, hull, channels, gradient, foot_mask, blob, for_show }
    }
}

/// A picture that stands upright on screen, with its root on the ground.
/// Start from `lm_sprite_at`.
#[repr(C)]
pub struct LmSprite {
    /// The picture, or the atlas that holds it. It is a texture's number.
    pub texture: u32,
    /// Where the root stands.
    pub position: LmPoint,
    /// Width and height, in the scene's units.
    pub size: LmPoint,
    /// The part of the texture to show, in pixels: left, top, width and height. Zeroes show all of
    /// it.
    pub frame: LmFrame,
    /// The root within the frame, from (0, 0) at its top left to (1, 1) at its bottom right. The
    /// default is (0.5, 1).
    pub root: LmPoint,
    /// Its turn about the root, in radians.
    pub angle: f64,
    /// Whether it is mirrored about the root: left to right, and top to bottom.
    pub flip_x: bool,
    pub flip_y: bool,
    /// What its colours are multiplied by. The default is white.
    pub tint: LmColor,
    /// Higher layers are drawn over lower ones. Within a layer, a root lower on screen is in front.
    pub layer: i32,
    /// Its shadow. The default is `PINNED`.
    pub shadow: Unchecked<LmSpriteShadow>,
    /// A pinned shadow's thickness, from 0 to 1, or the height from which a drop shadow falls.
    pub shadow_size: f64,
    /// Half a blob's width and half its depth.
    pub shadow_radii: LmPoint,
    /// How much light its shadow stops, from 0 to 1, the default.
    pub shadow_opacity: f32,
    /// Whether a flat sprite darkens while its root is in another's shade. An upright one always
    /// does.
    pub takes_shade: bool,
    /// Whether it stands upright even with no shadow, or with a drop shadow. An upright sprite
    /// takes its light from its root, and stays whole; a flat one is lit as the ground is.
    pub upright: bool,
    /// A normal map, laid out as its texture is. Red points right and green up the picture. It is a
    /// texture's number, or `LM_NO_TEXTURE`.
    pub normals: u32,
    /// The colours that it gives off whatever light falls on it, laid out as its texture is. It is
    /// a texture's number, or `LM_NO_TEXTURE`.
    pub emissive: u32,
    /// What those colours are multiplied by. The default is 1.
    pub emission: f32,
}

/// An `LmSprite` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_sprite_at(texture: u32, position: LmPoint, size: LmPoint) -> LmSprite {
    LmSprite { texture, position, size, ..LmSprite::of(&Sprite::blank(), &mut NoTextures) }
}

const _: () = assert!(Sprite::FIELDS.len() == 16, "run cargo run -p bindings-generate");

impl LmSprite {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Sprite> {
        self.check_made()?;
        let mut made = Sprite::blank();
        made.texture = textures.get(self.texture)?;
        made.position = self.position.into_point();
        made.size = [self.size.x, self.size.y];
        made.frame = self.frame.of(&made.texture);
        made.root = [self.root.x, self.root.y];
        made.angle = self.angle;
        made.flip = [self.flip_x, self.flip_y];
        made.tint = self.tint.into();
        made.layer = self.layer;
        made.shadow = self.shadow.get()?.with(self.shadow_size, self.shadow_radii);
        made.shadow_opacity = self.shadow_opacity;
        made.takes_shade = self.takes_shade;
        made.upright = self.upright;
        made.normals = textures.optional(self.normals)?;
        made.emissive = textures.optional(self.emissive)?;
        made.emission = self.emission;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Sprite, textures: &mut impl Numbering) -> Self {
        let (texture) = textures.number(&it.texture);
        let (position) = it.position.into();
        let (size) = it.size.into_point().into();
        let (frame) = LmFrame::within(it.frame, &it.texture);
        let (root) = it.root.into_point().into();
        let (angle) = it.angle;
        let (flip_x, flip_y) = it.flip.into();
        let (tint) = it.tint.into();
        let (layer) = it.layer;
        let (shadow, shadow_size, shadow_radii) = LmSpriteShadow::of(it.shadow);
        let (shadow_opacity) = it.shadow_opacity;
        let (takes_shade) = it.takes_shade;
        let (upright) = it.upright;
        let (normals) = it.normals.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (emissive) = it.emissive.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (emission) = it.emission;
        Self { texture, position, size, frame, root, angle, flip_x, flip_y, tint, layer, shadow, shadow_size, shadow_radii, shadow_opacity, takes_shade, upright, normals, emissive, emission }
    }
}

/// The ground that light falls on. Where it has no picture it is white.
/// Start from `lm_background_new`.
#[repr(C)]
pub struct LmBackground {
    /// The ground's colour. It is a texture's number, or `LM_NO_TEXTURE`.
    pub picture: u32,
    /// The ground's normals: red points right and green up the picture, as in OpenGL. It is a
    /// texture's number, or `LM_NO_TEXTURE`.
    pub normals: u32,
    /// What the pictures cover, the right way up on screen.
    pub area: LmRect,
    /// Whether copies of the area pave the whole plane.
    pub repeats: bool,
}

/// An `LmBackground` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_background_new(area: LmRect) -> LmBackground {
    LmBackground { area, ..LmBackground::of(&Background::blank(), &mut NoTextures) }
}

const _: () = assert!(Background::FIELDS.len() == 4, "run cargo run -p bindings-generate");

impl LmBackground {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Background> {
        self.check_made()?;
        let mut made = Background::blank();
        made.picture = textures.optional(self.picture)?;
        made.normals = textures.optional(self.normals)?;
        made.area = self.area.into();
        made.repeats = self.repeats;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Background, textures: &mut impl Numbering) -> Self {
        let (picture) = it.picture.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (normals) = it.normals.as_ref().map_or(LM_NO_TEXTURE, |it| textures.number(it));
        let (area) = it.area.into();
        let (repeats) = it.repeats;
        Self { picture, normals, area, repeats }
    }
}

/// Light that bounces off walls, comes from walls that glow, or falls from the sky.
/// Start from `lm_bounce_default`.
#[repr(C)]
pub struct LmBounce {
    /// The share of each colour that a wall gives back, unless it says otherwise. Each is below 1,
    /// and the default is a half.
    pub reflects: LmColor,
    /// The light from each bearing that meets no wall. The default is black.
    pub sky: LmColor,
    /// The distance between the places where it is worked out. The default is 1/80 of the level.
    /// `LM_NONE` leaves it unset.
    pub spacing: f64,
    /// Beyond this distance a bearing sees the sky. The default is right across the level.
    /// `LM_NONE` leaves it unset.
    pub reach: f64,
    /// Occluders take part if they block any of these. The default is `LIGHT`; a channel of your
    /// own can leave out a crowd that moves.
    pub channels: u32,
}

/// An `LmBounce` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_bounce_default() -> LmBounce {
    LmBounce { ..LmBounce::of(&Bounce::blank(), &mut NoTextures) }
}

const _: () = assert!(Bounce::FIELDS.len() == 5, "run cargo run -p bindings-generate");

impl LmBounce {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        let is_zeroed = self.channels == 0 && self.spacing == 0.0; Failure::check(!is_zeroed, "the bounce is zeroed; start from lm_bounce_default, or Bounce.Default in C#")
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Bounce> {
        self.check_made()?;
        let mut made = Bounce::blank();
        made.reflects = self.reflects.into();
        made.sky = self.sky.into();
        made.spacing = unless(self.spacing, NONE);
        made.reach = unless(self.reach, NONE);
        made.channels = Channels(self.channels);
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Bounce, textures: &mut impl Numbering) -> Self {
        let (reflects) = it.reflects.into();
        let (sky) = it.sky.into();
        let (spacing) = it.spacing.unwrap_or(NONE);
        let (reach) = it.reach.unwrap_or(NONE);
        let (channels) = it.channels.0;
        Self { reflects, sky, spacing, reach, channels }
    }
}

/// An eye that needs light to see by.
/// Start from `lm_viewer_new`.
#[repr(C)]
pub struct LmViewer {
    /// Where it looks from, how far, and in what cone.
    pub eye: LmEye,
    /// The radius within which it needs no light, except in a source of darkness. The default is 0.
    pub darkvision: f64,
    /// The least luminance by which it sees. The default is 0.05.
    pub threshold: f32,
    /// In pictures, the outer share of its range over which its view fades. The default is 0.25.
    pub fade: f32,
    /// In pictures, how deep it sees into solids, so that walls show their faces. The default is 0.
    pub soak: f64,
}

/// An `LmViewer` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewer_new(eye: LmEye) -> LmViewer {
    LmViewer { eye, ..LmViewer::of(&Viewer::blank(), &mut NoTextures) }
}

const _: () = assert!(Viewer::FIELDS.len() == 5, "run cargo run -p bindings-generate");

impl LmViewer {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Viewer> {
        self.check_made()?;
        let mut made = Viewer::blank();
        made.eye = self.eye.get()?;
        made.darkvision = self.darkvision;
        made.threshold = self.threshold;
        made.fade = self.fade;
        made.soak = self.soak;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Viewer, textures: &mut impl Numbering) -> Self {
        let (eye) = LmEye::of(&it.eye, textures);
        let (darkvision) = it.darkvision;
        let (threshold) = it.threshold;
        let (fade) = it.fade;
        let (soak) = it.soak;
        Self { eye, darkvision, threshold, fade, soak }
    }
}

/// What a `Viewer` may perceive.
/// Start from `lm_target_at`.
#[repr(C)]
pub struct LmTarget {
    /// Where its middle stands.
    pub position: LmPoint,
    /// How high it is looked at. It takes the light at that height. By default it is as high as the
    /// viewer looks, and takes the light on the ground. `LM_NONE` leaves it unset.
    pub height: f64,
    /// Above 0 it is a disc, looked at in its middle and at eight points of its rim. Points that a
    /// wall parts from its middle do not count.
    pub radius: f64,
    /// Its own occluders, which neither hide it nor shade it. This is one of them, or zero.
    pub ignored: LmOccluderId,
    /// Any more of them.
    pub also_ignored: In<LmOccluderId>,
    pub also_ignored_count: usize,
}

/// An `LmTarget` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_target_at(position: LmPoint) -> LmTarget {
    LmTarget { position, ..LmTarget::of(&Target::blank(), &mut NoTextures) }
}

const _: () = assert!(Target::FIELDS.len() == 4, "run cargo run -p bindings-generate");

impl LmTarget {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Target> {
        self.check_made()?;
        let mut made = Target::blank();
        made.position = self.position.into_point();
        made.height = unless(self.height, NONE);
        made.radius = self.radius;
        made.ignored = self.ignored.with(self.also_ignored.slice(self.also_ignored_count)?).collect();
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Target, textures: &mut impl Numbering) -> Self {
        let (position) = it.position.into();
        let (height) = it.height.unwrap_or(NONE);
        let (radius) = it.radius;
        let (ignored, also_ignored, also_ignored_count) = (it.ignored.first().map(|&id| id.into()).unwrap_or_default(), In::NULL, 0);
        Self { position, height, radius, ignored, also_ignored, also_ignored_count }
    }
}

/// The colours of the fog of war.
/// Start from `lm_fog_colors_default`.
#[repr(C)]
pub struct LmFogColors {
    /// Ground that has never been seen. The default is black.
    pub unseen: LmColor,
    /// The light under which remembered ground is shown, in grey. The default is a dim blue.
    pub remembered: LmColor,
    /// The least light within a viewer's darkvision.
    pub darkvision: LmColor,
}

/// An `LmFogColors` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_fog_colors_default() -> LmFogColors {
    LmFogColors { ..LmFogColors::of(&FogColors::blank(), &mut NoTextures) }
}

const _: () = assert!(FogColors::FIELDS.len() == 3, "run cargo run -p bindings-generate");

impl LmFogColors {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<FogColors> {
        self.check_made()?;
        let mut made = FogColors::blank();
        made.unseen = self.unseen.into();
        made.remembered = self.remembered.into();
        made.darkvision = self.darkvision.into();
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &FogColors, textures: &mut impl Numbering) -> Self {
        let (unseen) = it.unseen.into();
        let (remembered) = it.remembered.into();
        let (darkvision) = it.darkvision.into();
        Self { unseen, remembered, darkvision }
    }
}

/// How linear light becomes sRGB pixels. The default changes nothing but the encoding.
/// Start from `lm_look_default`.
#[repr(C)]
pub struct LmLook {
    /// What all light is multiplied by, before the tone map.
    pub exposure: f32,
    /// What becomes of bright light.
    pub tone_map: Unchecked<LmToneMap>,
    /// Whether bytes are rounded by `threshold`, which hides bands in dark gradients. Black stays
    /// black.
    pub dither: bool,
    /// The side of the blocks in which the picture is drawn. Above 1 it is pixel art: blocks start
    /// at the top left, and those on the right and bottom may be cut short.
    pub pixel_size: u32,
    /// Whether the background and the sprites show their nearest pixel and not a blend of four.
    pub crisp: bool,
    /// How much of what is brighter than half of white spills over its surroundings.
    pub bloom: f32,
}

/// An `LmLook` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_look_default() -> LmLook {
    LmLook { ..LmLook::of(&Look::blank(), &mut NoTextures) }
}

const _: () = assert!(Look::FIELDS.len() == 6, "run cargo run -p bindings-generate");

impl LmLook {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Look> {
        self.check_made()?;
        let mut made = Look::blank();
        made.exposure = self.exposure;
        made.tone_map = self.tone_map.get()?.into();
        made.dither = self.dither;
        made.pixel_size = self.pixel_size;
        made.crisp = self.crisp;
        made.bloom = self.bloom;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Look, textures: &mut impl Numbering) -> Self {
        let (exposure) = it.exposure;
        let (tone_map) = Unchecked::new(it.tone_map.into());
        let (dither) = it.dither;
        let (pixel_size) = it.pixel_size;
        let (crisp) = it.crisp;
        let (bloom) = it.bloom;
        Self { exposure, tone_map, dither, pixel_size, crisp, bloom }
    }
}

/// Turns a sprite's alpha into a `Shape`.
/// Start from `lm_tracer_default`.
#[repr(C)]
pub struct LmTracer {
    /// The least alpha that blocks, from 1. The default is 128.
    pub threshold: u8,
    /// How many pixels the outline may stray from the pixels' edges. The default is 1.5.
    pub tolerance: f64,
    /// Whether holes are kept, as they are by default.
    pub holes: bool,
    /// Islands and holes of fewer pixels are dropped. The default keeps all.
    pub min_pixels: u32,
    /// Gives the convex hull of the opaque pixels instead; it is not simplified.
    pub hull: bool,
    /// The point that becomes the origin, as shares of the frame from its top left corner. The
    /// default is the middle, (0.5, 0.5); the middle of the bottom edge is (0.5, 1).
    pub pivot: LmPoint,
    /// Mirrors left and right, about the pivot.
    pub flip_x: bool,
    /// Mirrors top and bottom, about the pivot.
    pub flip_y: bool,
    /// Whether y grows downward in your world. By default the top of the sprite is toward +y.
    pub y_down: bool,
    /// How many pixels make one unit of your world. The default is 1.
    pub pixels_per_unit: f64,
}

/// An `LmTracer` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_tracer_default() -> LmTracer {
    LmTracer { ..LmTracer::of(&Tracer::blank(), &mut NoTextures) }
}

const _: () = assert!(Tracer::FIELDS.len() == 10, "run cargo run -p bindings-generate");

impl LmTracer {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Tracer> {
        self.check_made()?;
        let mut made = Tracer::blank();
        made.threshold = self.threshold;
        made.tolerance = self.tolerance;
        made.holes = self.holes;
        made.min_pixels = self.min_pixels;
        made.hull = self.hull;
        made.pivot = self.pivot.into_point();
        made.flip_x = self.flip_x;
        made.flip_y = self.flip_y;
        made.y_down = self.y_down;
        made.pixels_per_unit = self.pixels_per_unit;
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Tracer, textures: &mut impl Numbering) -> Self {
        let (threshold) = it.threshold;
        let (tolerance) = it.tolerance;
        let (holes) = it.holes;
        let (min_pixels) = it.min_pixels;
        let (hull) = it.hull;
        let (pivot) = it.pivot.into();
        let (flip_x) = it.flip_x;
        let (flip_y) = it.flip_y;
        let (y_down) = it.y_down;
        let (pixels_per_unit) = it.pixels_per_unit;
        Self { threshold, tolerance, holes, min_pixels, hull, pivot, flip_x, flip_y, y_down, pixels_per_unit }
    }
}

/// A body that moves among walls: a point, or a disc.
/// Start from `lm_walker_default`.
#[repr(C)]
pub struct LmWalker {
    /// How far its middle keeps from walls. The default is 0.
    pub radius: f64,
    /// It is stopped by walls that block any of these. The default is movement.
    pub channels: u32,
    /// It passes under what floats at this height or above. By default it passes under all that
    /// floats.
    pub height: f64,
    /// It steps over what is no higher than this. The default is 0.
    pub step: f64,
    /// Occluders that it passes through, such as its own body. This is one of them, or zero.
    pub ignored: LmOccluderId,
    /// Any more of them.
    pub also_ignored: In<LmOccluderId>,
    pub also_ignored_count: usize,
}

/// An `LmWalker` with every default.
#[unsafe(no_mangle)]
pub extern "C" fn lm_walker_default() -> LmWalker {
    LmWalker { ..LmWalker::of(&Walker::blank(), &mut NoTextures) }
}

const _: () = assert!(Walker::FIELDS.len() == 5, "run cargo run -p bindings-generate");

impl LmWalker {
    #[inline]
    pub fn check_made(&self) -> Outcome {
        let is_zeroed = self.channels == 0; Failure::check(!is_zeroed, "the walker is zeroed; start from lm_walker_default, or Walker.Default in C#")
    }

    #[inline(always)]
    pub fn read(&self, textures: &Textures) -> Outcome<Walker> {
        self.check_made()?;
        let mut made = Walker::blank();
        made.radius = self.radius;
        made.channels = Channels(self.channels);
        made.height = self.height;
        made.step = self.step;
        made.ignored = self.ignored.with(self.also_ignored.slice(self.also_ignored_count)?).collect();
        Ok(made)
    }

    #[inline(always)]
    pub fn of(it: &Walker, textures: &mut impl Numbering) -> Self {
        let (radius) = it.radius;
        let (channels) = it.channels.0;
        let (height) = it.height;
        let (step) = it.step;
        let (ignored, also_ignored, also_ignored_count) = (it.ignored.first().map(|&id| id.into()).unwrap_or_default(), In::NULL, 0);
        Self { radius, channels, height, step, ignored, also_ignored, also_ignored_count }
    }
}
