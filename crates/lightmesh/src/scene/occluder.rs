use super::rules::{Channels, Rules, Side};
use crate::base::{BadValue, Color, Point, Rect};
use crate::geometry::{Shape, Transform};

/// What an occluder's outline encloses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
pub enum Body {
    /// Nothing: the outline is a wall of no thickness, and an eye may stand on either side.
    Wall,
    /// Solid matter: an eye inside sees nothing.
    Solid,
    /// Ground to stand on. Once a scene has a floor, all that lies on no floor is solid. Floors that
    /// touch or overlap act as their union.
    Floor,
}

/// Something that blocks sight: a shape, where it stands, and what it blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Occluder {
    shape: Shape,
    body: Body,
    /// Where the shape stands.
    pub transform: Transform,
    /// What it blocks.
    pub rules: Rules,
    /// Your own id for it. The engine only keeps it, and level files do too.
    pub tag: Option<Box<str>>,
}

impl Occluder {
    /// A wall of no thickness along the shape's outline.
    pub fn wall(shape: Shape) -> Self {
        Self::new(shape, Body::Wall)
    }

    /// A solid. An open path is closed first. Overlapping solids act as their union.
    pub fn solid(shape: Shape) -> Self {
        Self::new(shape, Body::Solid)
    }

    /// A walled floor; see [`Body::Floor`].
    pub fn floor(shape: Shape) -> Self {
        Self::new(shape, Body::Floor)
    }

    /// A wall, a solid or a floor that blocks everything.
    pub fn new(shape: Shape, body: Body) -> Self {
        let shape = if body == Body::Wall { shape } else { shape.closed() };
        Self { shape, body, transform: Transform::IDENTITY, rules: Rules::default(), tag: None }
    }

    /// Carries an id of your own.
    pub fn tag(self, tag: impl Into<Box<str>>) -> Self {
        Self { tag: Some(tag.into()), ..self }
    }

    /// The same occluder with another outline.
    pub fn reshaped(&self, shape: Shape) -> Self {
        let Self { transform, rules, .. } = *self;
        Self { transform, rules, tag: self.tag.clone(), ..Self::new(shape, self.body) }
    }

    /// Places the shape with `transform`.
    pub fn placed(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Blocks only these channels: a window might block a channel of your own, a curtain sight.
    pub fn blocking(self, blocks: Channels) -> Self {
        Self { rules: Rules { blocks, ..self.rules }, ..self }
    }

    /// Blocks only eyes that stand on this side; see [`Rules::one_way`].
    pub fn one_way(self, side: Side) -> Self {
        Self { rules: Rules { one_way: Some(side), ..self.rules }, ..self }
    }

    /// Blocks only as the second terrain wall on a line; see [`Rules::terrain`].
    pub fn terrain(self) -> Self {
        Self { rules: Rules { terrain: Channels::ALL, ..self.rules }, ..self }
    }

    /// Lets a solid be lit itself; see [`Rules::lit`].
    pub fn lit(self) -> Self {
        Self { rules: Rules { lit: true, ..self.rules }, ..self }
    }

    /// Makes it a door, shut to begin with.
    pub fn door(self) -> Self {
        Self { rules: Rules { door: true, ..self.rules }, ..self }
    }

    /// Reaches from the ground up to `height`.
    pub fn height(self, height: f64) -> Self {
        Self { rules: Rules { height, ..self.rules }, ..self }
    }

    /// Floats between two heights.
    pub fn floating(self, base: f64, height: f64) -> Self {
        Self { rules: Rules { base, height, ..self.rules }, ..self }
    }

    /// Is glass of this colour; see [`Rules::tint`].
    pub fn tint(self, tint: Color) -> Self {
        Self { rules: Rules { tint: Some(tint), ..self.rules }, ..self }
    }

    /// Shows a front this tall; see [`Rules::face`].
    pub fn face(self, face: f64) -> Self {
        Self { rules: Rules { face, ..self.rules }, ..self }
    }

    /// Gives back this share of each colour; see [`Bounce`](crate::Bounce).
    pub fn reflects(self, reflects: Color) -> Self {
        Self { rules: Rules { reflects: Some(reflects), ..self.rules }, ..self }
    }

    /// Glows with this light; see [`Bounce`](crate::Bounce).
    pub fn emits(self, emits: Color) -> Self {
        Self { rules: Rules { emits, ..self.rules }, ..self }
    }

    /// The outline, before it is placed.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What the outline encloses.
    pub fn body(&self) -> Body {
        self.body
    }

    /// The box round the placed outline, or `None` if it has no points.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.points())
    }

    /// The placed outline, as the two ends of each edge.
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.rings().flatten()
    }

    /// Reports the first bad number in the shape or its placing.
    pub fn check(&self) -> Result<(), BadValue> {
        self.shape.check()?;
        self.rules.check()?;
        self.check_placed(&self.transform)
    }

    pub(crate) fn check_placed(&self, transform: &Transform) -> Result<(), BadValue> {
        let place = |&point| BadValue::check_point("a placed point", transform.apply(point));
        self.shape.points().iter().try_for_each(place)
    }

    /// The placed points.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.shape.points().iter().map(|&point| self.transform.apply(point))
    }

    /// The placed edges, ring by ring. Where the transform flips, the inside is on their right.
    pub(crate) fn rings(&self) -> impl Iterator<Item = impl Iterator<Item = [Point; 2]>> {
        self.shape.paths().map(|ring| ring.edges(|point| self.transform.apply(point)))
    }
}
