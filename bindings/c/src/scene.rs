//! Building a scene, and editing it.

use bytemuck::{CheckedBitPattern, NoUninit};
use lightmesh::{Body, Channels, Occluder, OccluderId, Rules, Scene, SceneBuilder, Side};

use crate::boundary::{In, Mut, New, Out, Owned, Ref, Unchecked};
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::shape::LmShape;
use crate::values::{LmRect, LmTransform};

/// The channel that eyes use unless told otherwise. The 30 bits from 4 up are your own.
pub const LM_CHANNELS_SIGHT: u32 = 1;
/// The channel that lights use unless told otherwise.
pub const LM_CHANNELS_LIGHT: u32 = 2;
/// Every channel.
pub const LM_CHANNELS_ALL: u32 = 0xFFFF_FFFF;

const _: () = assert!(
    LM_CHANNELS_SIGHT == Channels::SIGHT.0
        && LM_CHANNELS_LIGHT == Channels::LIGHT.0
        && LM_CHANNELS_ALL == Channels::ALL.0
);

/// Collects the occluders that a scene starts with.
pub struct LmSceneBuilder(SceneBuilder);

/// Walls and solids, ready to answer what can be seen from where.
pub struct LmScene(pub Scene);

/// Names an occluder in a scene. After it is removed, the id never names another. Zero is none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LmOccluderId {
    pub bits: u64,
}

/// What an occluder's outline encloses.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
#[allow(dead_code, reason = "C makes these")]
pub enum LmBody {
    /// Nothing: the outline is a wall of no thickness.
    Wall,
    /// Solid matter: an eye inside sees nothing.
    Solid,
    /// Ground to stand on. Once a scene has a floor, all that lies on no floor is solid.
    Floor,
}

/// A side of a wall, walking from its first point to its last. A closed shape's inside is its left.
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
#[repr(u32)]
pub enum LmSide {
    Both,
    Left,
    Right,
}

/// What an occluder blocks. Start from `lm_rules_default`.
#[repr(C)]
pub struct LmRules {
    /// The height of its underside: above 0 it floats.
    pub base: f64,
    /// The height of its top. A line at that height or above passes over it.
    pub height: f64,
    /// The channels that it blocks.
    pub blocks: u32,
    /// The channels on which it is terrain: a line passes one terrain wall and stops at the second.
    pub terrain: u32,
    /// It blocks only eyes that stand on this side.
    pub one_way: Unchecked<LmSide>,
    /// A lit solid blocks where a line leaves it, so it shades only what lies behind it.
    pub lit: bool,
    /// Marks it as a door. Any occluder can be opened.
    pub door: bool,
    /// While open, it blocks nothing.
    pub open: bool,
}

impl LmOccluderId {
    /// This id and `more`, but for those that are zero.
    pub fn with(self, more: &[Self]) -> impl Iterator<Item = OccluderId> {
        [self].into_iter().chain(more.iter().copied()).filter(|id| id.bits != 0).map(Into::into)
    }
}

impl From<OccluderId> for LmOccluderId {
    fn from(id: OccluderId) -> Self {
        Self { bits: id.to_bits() }
    }
}

impl From<LmOccluderId> for OccluderId {
    fn from(id: LmOccluderId) -> Self {
        Self::from_bits(id.bits)
    }
}

impl From<Rules> for LmRules {
    fn from(Rules { blocks, terrain, one_way, lit, door, open, base, height }: Rules) -> Self {
        let one_way = Unchecked::new(match one_way {
            None => LmSide::Both,
            Some(Side::Left) => LmSide::Left,
            Some(Side::Right) => LmSide::Right,
        });
        Self { base, height, blocks: blocks.0, terrain: terrain.0, one_way, lit, door, open }
    }
}

impl LmRules {
    fn get(&self) -> Outcome<Rules> {
        let Self { base, height, lit, door, open, .. } = *self;
        // Zeroed rules would block nothing, without a word.
        let is_made = self.blocks != 0 || height != 0.0;
        Failure::check(is_made, "the rules are zeroed; start from the default rules")?;
        let one_way = match self.one_way.get()? {
            LmSide::Both => None,
            LmSide::Left => Some(Side::Left),
            LmSide::Right => Some(Side::Right),
        };
        let (blocks, terrain) = (Channels(self.blocks), Channels(self.terrain));
        Ok(Rules { blocks, terrain, one_way, lit, door, open, base, height })
    }
}

pub fn rules_or_default(rules: &In<LmRules>) -> Outcome<Rules> {
    rules.optional().map_or(Ok(Rules::default()), LmRules::get)
}

fn occluder(
    shape: Ref<LmShape>,
    body: Unchecked<LmBody>,
    transform: In<LmTransform>,
    rules: In<LmRules>,
) -> Outcome<Occluder> {
    let body = match body.get()? {
        LmBody::Wall => Body::Wall,
        LmBody::Solid => Body::Solid,
        LmBody::Floor => Body::Floor,
    };
    let mut occluder = Occluder::new(shape.get()?.0.clone(), body);
    occluder.rules = rules_or_default(&rules)?;
    Ok(occluder.placed(transform.optional().map(|&it| it.into()).unwrap_or_default()))
}

/// Rules that block every channel, from both sides, at every height.
#[unsafe(no_mangle)]
pub extern "C" fn lm_rules_default() -> LmRules {
    Rules::default().into()
}

/// A small number for indexing your own arrays. Occluders count from 0 in the order that they were
/// given, and the number of a removed one is reused. After a ray scan it is the collider's number.
#[unsafe(no_mangle)]
pub extern "C" fn lm_occluder_index(id: LmOccluderId) -> u32 {
    OccluderId::from(id).index() as u32
}

/// A builder with no occluders.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_builder_new(builder: New<LmSceneBuilder>) -> LmResult {
    guard(|| builder.make(|| Ok(LmSceneBuilder(Scene::builder()))))
}

/// Adds an occluder, and gives the id that it will have. `transform`, `rules` and `id` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_builder_add(
    builder: Mut<LmSceneBuilder>,
    shape: Ref<LmShape>,
    body: Unchecked<LmBody>,
    transform: In<LmTransform>,
    rules: In<LmRules>,
    id: Out<LmOccluderId>,
) -> LmResult {
    guard(|| id.offer(builder.get()?.0.add(occluder(shape, body, transform, rules)?).into()))
}

/// Builds a scene that ends at `bounds`. If they are NULL, a view needs a range. A wall end within
/// `weld` of another wall seals against it. The builder stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_builder_build(
    builder: Ref<LmSceneBuilder>,
    bounds: In<LmRect>,
    weld: f64,
    scene: New<LmScene>,
) -> LmResult {
    let build = || {
        let mut builder = builder.get()?.0.clone().weld(weld);
        if let Some(&bounds) = bounds.optional() {
            builder = builder.bounds(bounds.into());
        }
        Ok(LmScene(builder.build()?))
    };
    guard(|| scene.make(build))
}

/// Frees a builder.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_builder_free(builder: Owned<LmSceneBuilder>) {
    drop(builder);
}

/// Adds an occluder, in time for its own edges only. `transform`, `rules` and `id` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_add(
    scene: Mut<LmScene>,
    shape: Ref<LmShape>,
    body: Unchecked<LmBody>,
    transform: In<LmTransform>,
    rules: In<LmRules>,
    id: Out<LmOccluderId>,
) -> LmResult {
    guard(|| id.offer(scene.get()?.0.add(occluder(shape, body, transform, rules)?)?.into()))
}

/// Removes an occluder.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_remove(scene: Mut<LmScene>, id: LmOccluderId) -> LmResult {
    guard(|| Ok(scene.get()?.0.remove(id.into()).map(drop)?))
}

/// Moves, turns or scales an occluder: `transform` replaces the one that placed its shape.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_place(
    scene: Mut<LmScene>,
    id: LmOccluderId,
    transform: In<LmTransform>,
) -> LmResult {
    guard(|| Ok(scene.get()?.0.place(id.into(), (*transform.get()?).into())?))
}

/// What an occluder blocks.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_rules(
    scene: Ref<LmScene>,
    id: LmOccluderId,
    rules: Out<LmRules>,
) -> LmResult {
    guard(|| rules.put(scene.get()?.0.occluder(id.into())?.rules.into()))
}

/// Changes what an occluder blocks.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_set_rules(
    scene: Mut<LmScene>,
    id: LmOccluderId,
    rules: In<LmRules>,
) -> LmResult {
    guard(|| Ok(scene.get()?.0.set_rules(id.into(), rules.get()?.get()?)?))
}

/// Opens or shuts a door, or any other occluder.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_set_open(scene: Mut<LmScene>, id: LmOccluderId, open: bool) -> LmResult {
    guard(|| Ok(scene.get()?.0.set_open(id.into(), open)?))
}

/// Rebuilds the scene, so that answers come faster once many added or moved occluders are at rest.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_settle(scene: Mut<LmScene>) -> LmResult {
    guard(|| Ok(scene.get()?.0.settle()?))
}

/// A number that changes with every edit.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_revision(scene: Ref<LmScene>, revision: Out<u64>) -> LmResult {
    guard(|| revision.put(scene.get()?.0.revision()))
}

/// Frees a scene.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_free(scene: Owned<LmScene>) {
    drop(scene);
}
