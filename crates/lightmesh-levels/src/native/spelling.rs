//! The keys of each type of field. One description serves reading, writing and the schema.

use lightmesh::internals::{Field, Fields, Record, Unit, Visit};
use lightmesh::{
    Background, Bounce, Channels, Color, IntoPoint, Light, OccluderId, Point, Rect, Rules, Sprite,
    Sun, Texture,
};

use super::schema::Form;
use super::values::{ChannelSet, Paint, Sides, degrees};

/// A record that level files hold.
pub(crate) trait Spelled: Record {
    /// Takes a pass through each key.
    fn walk(&mut self, pass: &mut impl Pass);
}

macro_rules! spelled {
    ($($record:ty),*) => {$(
        impl Spelled for $record {
            #[inline(always)]
            fn walk(&mut self, pass: &mut impl Pass) {
                const { assert!(Self::FIELDS.len() <= 32, "each field takes two bits of 64") };
                self.visit_fields(&mut Walk { pass, field: &Self::FIELDS[0], passed: 0, bit: 0 });
            }
        }
    )*};
}
spelled!(Rules, Light, Sun, Background, Sprite, Bounce);

#[inline(always)]
pub(super) fn key_of(field: &Field) -> &'static str {
    match field.name {
        "position" => "at",
        "texture" => "image",
        name => name,
    }
}

/// The fields that a file must give, with their places. It may leave out a few that Rust requires.
#[inline(always)]
pub(super) fn needed_fields<R: Record>() -> impl Iterator<Item = (usize, &'static Field)> {
    R::FIELDS.iter().enumerate().filter(|(_, field)| {
        let is_assumed = matches!((R::NAME, field.name), ("Sun" | "Background", _) | (_, "size"));
        field.is_required && !is_assumed
    })
}

/// The bits of the keys, at most two, of the field in this place.
pub(super) fn bits_of(place: usize) -> u64 {
    3 << (2 * place)
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub field: &'static Field,
    /// One of the field's [bits](bits_of).
    pub bit: u64,
}

/// Something to do with each key.
pub(crate) trait Pass {
    /// Gives the key's new value, if it has one. `shown` gives its value now, if it has one.
    fn key<F: Form>(&mut self, key: Key, shown: impl FnOnce() -> Option<F>) -> Option<F>;

    /// The same for a key that names a picture.
    fn picture(&mut self, key: Key, texture: Option<&Texture>) -> Option<Texture>;

    /// Whether the fields that are left can be skipped.
    fn is_done(&self) -> bool {
        false
    }

    /// Notes that a sprite's outline makes a solid of this height.
    fn outline(&mut self, _height: f64) {}
}

/// A record's keys, without those of pictures and of one field.
pub(crate) fn keys_but<R: Spelled>(field: &str) -> Vec<&'static str> {
    struct Lister(Vec<Key>);

    impl Pass for Lister {
        fn key<F: Form>(&mut self, key: Key, _: impl FnOnce() -> Option<F>) -> Option<F> {
            self.0.push(key);
            None
        }

        fn picture(&mut self, _: Key, _: Option<&Texture>) -> Option<Texture> {
            None
        }
    }

    let mut lister = Lister(Vec::new());
    R::blank().walk(&mut lister);
    lister.0.iter().filter(|key| key.field.name != field).map(|key| key.name).collect()
}

/// A pass on its way through a record's fields.
pub(super) struct Walk<'a, P> {
    pub pass: &'a mut P,
    field: &'static Field,
    passed: usize,
    bit: u64,
}

impl<P: Pass> Walk<'_, P> {
    /// [`Pass::key`] for the field's next key.
    #[inline(always)]
    pub fn key<F: Form>(
        &mut self,
        name: &'static str,
        shown: impl FnOnce() -> Option<F>,
    ) -> Option<F> {
        let key = Key { name, field: self.field, bit: self.bit };
        self.bit <<= 1;
        self.pass.key(key, shown)
    }

    #[inline(always)]
    fn picture(&mut self, texture: Option<&Texture>) -> Option<Texture> {
        let Self { field, bit, .. } = *self;
        self.pass.picture(Key { name: key_of(field), field, bit }, texture)
    }
}

/// Once this is inlined, each field's name and unit are constants.
impl<P: Pass, T: Spelling> Visit<T> for Walk<'_, P> {
    #[inline(always)]
    fn visit(&mut self, field: &'static Field, value: &mut T) {
        (self.field, self.bit) = (field, 1 << (2 * self.passed));
        self.passed += 1;
        if !self.pass.is_done() {
            value.spell(self);
        }
    }
}

/// A type of field, and its keys.
pub(super) trait Spelling {
    fn spell(&mut self, walk: &mut Walk<impl Pass>);
}

/// A type of field that has one key, of the field's name.
pub(super) trait Single {
    type Form: Form;

    fn read(form: Self::Form, unit: Unit) -> Self;

    fn write(&self, unit: Unit) -> Option<Self::Form>;
}

impl<T: Single> Spelling for T {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        let field = walk.field;
        if let Some(form) = walk.key(key_of(field), || self.write(field.unit)) {
            *self = T::read(form, field.unit);
        }
    }
}

impl<T: Single> Single for Option<T> {
    type Form = T::Form;

    fn read(form: T::Form, unit: Unit) -> Self {
        Some(T::read(form, unit))
    }

    fn write(&self, unit: Unit) -> Option<T::Form> {
        self.as_ref()?.write(unit)
    }
}

fn is_angle(unit: Unit) -> bool {
    matches!(unit, Unit::Angle | Unit::Spread | Unit::Elevation)
}

impl Single for f64 {
    type Form = Self;

    fn read(number: Self, unit: Unit) -> Self {
        if is_angle(unit) { number.to_radians() } else { number }
    }

    fn write(&self, unit: Unit) -> Option<Self> {
        Some(if is_angle(unit) { degrees(*self) } else { *self })
    }
}

/// Each line is `Type as Form: read, write;`.
macro_rules! singles {
    ($($kind:ty as $form:ty: $read:expr, $write:expr;)*) => {$(
        impl $crate::native::spelling::Single for $kind {
            type Form = $form;

            fn read(form: $form, _: lightmesh::internals::Unit) -> Self {
                $read(form)
            }

            fn write(&self, _: lightmesh::internals::Unit) -> Option<$form> {
                Some($write(*self))
            }
        }
    )*};
    ($($kind:ty),*) => { singles!($($kind as $kind: Self::from, Self::from;)*); };
}
pub(super) use singles;

singles!(bool, i32, u32, f32, [f64; 2], [u32; 4]);
singles! {
    Point as [f64; 2]: IntoPoint::into_point, Into::into;
    Rect as Sides: Into::into, Into::into;
    Color as Paint: |Paint(color)| color, Paint;
    Channels as ChannelSet: |ChannelSet(channels)| channels, ChannelSet;
}

impl Spelling for Option<Texture> {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        if let Some(texture) = walk.picture(self.as_ref()) {
            *self = Some(texture);
        }
    }
}

impl Spelling for Texture {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        if let Some(texture) = walk.picture(Some(self)) {
            *self = texture;
        }
    }
}

/// Ids belong to a scene, and mean nothing in a file.
impl Spelling for Vec<OccluderId> {
    fn spell(&mut self, _: &mut Walk<impl Pass>) {}
}
