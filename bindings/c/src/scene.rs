//! Building a scene, and editing it.

use bytemuck::{CheckedBitPattern, NoUninit};
use lightmesh::{Body, Channels, Occluder, OccluderId, Rules, Scene, SceneBuilder};

use crate::boundary::{In, Mut, New, Out, Owned, Ref, Text, Unchecked};
use crate::bytes::LmBytes;
use crate::fields::twins;
use crate::records::LmRules;
use crate::result::{LmResult, Outcome, guard};
use crate::shape::LmShape;
use crate::texture::{NoTextures, Textures};
use crate::values::{LmRect, LmTransform};

/// The channel that eyes use unless told otherwise. The 30 bits from 4 up are your own.
pub const LM_CHANNELS_SIGHT: u32 = 1;
/// The channel that lights use unless told otherwise.
pub const LM_CHANNELS_LIGHT: u32 = 2;
/// The channel that walkers use unless told otherwise. It is the first of your own.
pub const LM_CHANNELS_MOVEMENT: u32 = 4;
/// The channel for how far a sound carries. It is the second of your own.
pub const LM_CHANNELS_SOUND: u32 = 8;
/// Every channel.
pub const LM_CHANNELS_ALL: u32 = 0xFFFF_FFFF;

const _: () = assert!(
    LM_CHANNELS_SIGHT == Channels::SIGHT.0
        && LM_CHANNELS_LIGHT == Channels::LIGHT.0
        && LM_CHANNELS_MOVEMENT == Channels::MOVEMENT.0
        && LM_CHANNELS_SOUND == Channels::SOUND.0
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
pub enum LmBody {
    /// Nothing: the outline is a wall of no thickness.
    Wall,
    /// Solid matter: an eye inside sees nothing.
    Solid,
    /// Ground to stand on. Once a scene has a floor, all that lies on no floor is solid.
    Floor,
}

twins!(LmBody, Body: Wall = [Body::Wall], Solid = [Body::Solid], Floor = [Body::Floor]);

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

pub fn rules_or_default(rules: &In<LmRules>) -> Outcome<Rules> {
    rules.optional().map_or(Ok(Rules::default()), |rules| rules.read(Textures::NONE))
}

fn occluder(
    shape: Ref<LmShape>,
    body: Unchecked<LmBody>,
    transform: In<LmTransform>,
    rules: In<LmRules>,
    tag: Text,
) -> Outcome<Occluder> {
    let mut occluder = Occluder::new(shape.get()?.0.clone(), body.get()?.into());
    (occluder.rules, occluder.tag) = (rules_or_default(&rules)?, tag.optional()?.map(Into::into));
    Ok(occluder.placed(transform.optional().map(|&it| it.into()).unwrap_or_default()))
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
    lm_scene_builder_add_tagged(builder, shape, body, transform, rules, Text::NULL, id)
}

/// Adds an occluder that carries an id of your own. Several may share one; NULL is none.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_builder_add_tagged(
    builder: Mut<LmSceneBuilder>,
    shape: Ref<LmShape>,
    body: Unchecked<LmBody>,
    transform: In<LmTransform>,
    rules: In<LmRules>,
    tag: Text,
    id: Out<LmOccluderId>,
) -> LmResult {
    guard(|| id.offer(builder.get()?.0.add(occluder(shape, body, transform, rules, tag)?).into()))
}

/// Builds a scene that ends at `bounds`. If they are NULL, a view needs a range. Every gap up to `weld`
/// wide between a wall's end or corner and another wall is sealed. The builder stays as it is.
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
    lm_scene_add_tagged(scene, shape, body, transform, rules, Text::NULL, id)
}

/// Adds an occluder that carries an id of your own. Several may share one; NULL is none.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_add_tagged(
    scene: Mut<LmScene>,
    shape: Ref<LmShape>,
    body: Unchecked<LmBody>,
    transform: In<LmTransform>,
    rules: In<LmRules>,
    tag: Text,
    id: Out<LmOccluderId>,
) -> LmResult {
    guard(|| id.offer(scene.get()?.0.add(occluder(shape, body, transform, rules, tag)?)?.into()))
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

/// Gives an occluder another outline. It keeps its id, its transform, its rules and its tag.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_reshape(
    scene: Mut<LmScene>,
    id: LmOccluderId,
    shape: Ref<LmShape>,
) -> LmResult {
    guard(|| Ok(scene.get()?.0.reshape(id.into(), shape.get()?.0.clone())?))
}

/// Every occluder, in the order of their indices.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_occluders(
    scene: Ref<LmScene>,
    ids: Out<LmOccluderId>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let all: Vec<_> = scene.get()?.0.occluders().map(|(id, _)| id.into()).collect();
        ids.fill(capacity, count, all.into_iter())
    })
}

/// The occluders that have this tag. It looks at them all.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_tagged(
    scene: Ref<LmScene>,
    tag: Text,
    ids: Out<LmOccluderId>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let all: Vec<_> = scene.get()?.0.tagged(tag.get()?).map(Into::into).collect();
        ids.fill(capacity, count, all.into_iter())
    })
}

/// An occluder's tag. Its data are NULL if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_tag(
    scene: Ref<LmScene>,
    id: LmOccluderId,
    tag: Out<LmBytes>,
) -> LmResult {
    guard(|| {
        tag.give_any(|| Ok(scene.get()?.0.occluder(id.into())?.tag.as_deref().map(Into::into)))
    })
}

/// What an occluder encloses, where it stands, and its outline before it is placed. `body` and
/// `transform` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_occluder(
    scene: Ref<LmScene>,
    id: LmOccluderId,
    body: Out<LmBody>,
    transform: Out<LmTransform>,
    shape: New<LmShape>,
) -> LmResult {
    let copy = || {
        let scene = scene.get()?;
        let occluder = scene.0.occluder(id.into())?;
        body.offer(occluder.body().into())?;
        transform.offer(occluder.transform.into())?;
        Ok(LmShape(occluder.shape().clone()))
    };
    guard(|| shape.make(copy))
}

/// What an occluder blocks.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_rules(
    scene: Ref<LmScene>,
    id: LmOccluderId,
    rules: Out<LmRules>,
) -> LmResult {
    guard(|| rules.put(LmRules::of(&scene.get()?.0.occluder(id.into())?.rules, &mut NoTextures)))
}

/// Changes what an occluder blocks.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_set_rules(
    scene: Mut<LmScene>,
    id: LmOccluderId,
    rules: In<LmRules>,
) -> LmResult {
    guard(|| Ok(scene.get()?.0.set_rules(id.into(), rules.get()?.read(Textures::NONE)?)?))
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

/// Call this once a frame, after the edits. It settles the scene when enough has lain still to pay
/// for that, and says whether it did. `did` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_settle_if_due(scene: Mut<LmScene>, did: Out<bool>) -> LmResult {
    guard(|| did.offer(scene.get()?.0.settle_if_due()?))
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
