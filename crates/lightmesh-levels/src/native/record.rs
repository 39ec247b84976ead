//! A record of the engine as a JSON object, with the keys that its fields [spell](super::spelling).

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use lightmesh::Texture;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pictures::{Album, Names};
use super::schema::Form;
use super::spelling::{Key, Pass, Spelled, bits_of, key_of, needed_fields};
use super::values::Picture;
use crate::error::Fault;

/// What a file says of a record, and in the keys `X` that stand beside the record's.
pub(crate) struct Keys<R, X = NoKeys> {
    pub record: R,
    pub beside: X,
    pub aside: Aside,
    /// The [bits](Key::bit) of the keys that are present.
    given: u64,
}

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct NoKeys {}

/// What keys say that a record has no room for.
#[derive(Default)]
pub(crate) struct Aside {
    /// Each key that names a picture, with that name. The file may give its pictures later.
    pub pictures: Vec<(&'static str, String)>,
    /// The height of the solid that a sprite's outline makes.
    pub outline: Option<f64>,
}

impl Aside {
    pub fn picture(&self, key: &str) -> Option<&str> {
        self.pictures.iter().find(|it| it.0 == key).map(|it| &*it.1)
    }
}

impl<R: Spelled, X: Default> Default for Keys<R, X> {
    fn default() -> Self {
        Self { record: R::blank(), beside: X::default(), aside: Aside::default(), given: 0 }
    }
}

impl<R: Spelled, X: Default> Keys<R, X> {
    /// The keys that are required, or in which the record is not `default`. None names a picture.
    pub fn against(record: &R, default: &R) -> Self {
        let differences = record.differences(default);
        let fields = R::FIELDS.iter().enumerate();
        let shown = fields.filter(|(at, field)| field.is_required || differences >> at & 1 == 1);
        let given = shown.map(|(at, _)| bits_of(at)).sum();
        Self { record: record.clone(), beside: X::default(), aside: Aside::default(), given }
    }

    /// The keys of a record, without its pictures.
    pub fn of(record: &R) -> Self {
        Self::against(record, &R::blank())
    }

    pub(super) fn naming_pictures(mut self, names: &mut Names) -> Box<Self> {
        self.record.walk(&mut Pictures(|key, texture: Option<&Texture>| {
            self.aside.pictures.push((key, names.of(texture)?));
            None
        }));
        self.into()
    }

    /// The record, with the pictures that can be drawn.
    #[expect(clippy::boxed_local, reason = "unboxing would copy all the keys")]
    pub(super) fn with_pictures(mut self: Box<Self>, album: &mut Album) -> R {
        if !self.aside.pictures.is_empty() {
            self.record.walk(&mut Pictures(|key, _: Option<&Texture>| {
                album.optional(self.aside.picture(key))
            }));
        }
        self.record
    }

    #[inline(always)]
    fn bits(field: &str) -> u64 {
        R::FIELDS.iter().position(|it| it.name == field).map_or(0, bits_of)
    }

    /// How many of the field's keys are present.
    #[inline(always)]
    pub fn count(&self, field: &str) -> u32 {
        (self.given & Self::bits(field)).count_ones()
    }

    /// The field, to be filled in from outside the keys.
    pub fn giving(mut self, field: &str, set: impl FnOnce(&mut R)) -> Self {
        set(&mut self.record);
        Self { given: self.given | Self::bits(field), ..self }
    }

    pub fn without(self, field: &str) -> Self {
        Self { given: self.given & !Self::bits(field), ..self }
    }

    /// Reports the first key that is needed and missing.
    pub fn check_complete(&self) -> Result<(), String> {
        let missing = needed_fields::<R>().find(|&(at, _)| self.given & bits_of(at) == 0);
        missing.map_or(Ok(()), |(_, field)| Err(format!("it needs `{}`", key_of(field))))
    }
}

impl<R: Spelled> Keys<R> {
    /// The record of the key `item`, once `check` has passed it.
    pub(super) fn build<E: fmt::Display>(
        self: Box<Self>,
        item: &str,
        album: &mut Album,
        check: impl FnOnce(&R) -> Result<(), E>,
    ) -> Result<R, Fault> {
        self.check_complete().map_err(|cause| Fault::at(item, cause))?;
        check(&self.record).map_err(|cause| Fault::at(item, cause))?;
        Ok(self.with_pictures(album))
    }
}

struct Pictures<F>(F);

impl<F: FnMut(&'static str, Option<&Texture>) -> Option<Texture>> Pass for Pictures<F> {
    fn key<T: Form>(&mut self, _: Key, _: impl FnOnce() -> Option<T>) -> Option<T> {
        None
    }

    fn picture(&mut self, key: Key, texture: Option<&Texture>) -> Option<Texture> {
        self.0(key.name, texture)
    }
}

impl<R: Spelled, X: Serialize> Serialize for Keys<R, X> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Both<A, B> {
            #[serde(flatten)]
            beside: A,
            #[serde(flatten)]
            own: B,
        }
        Both { beside: &self.beside, own: OwnKeys(self) }.serialize(serializer)
    }
}

struct OwnKeys<'a, R, X>(&'a Keys<R, X>);

impl<R: Spelled, X> Serialize for OwnKeys<'_, R, X> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Keys { record, aside, given, .. } = self.0;
        let mut writer =
            Writer { map: serializer.serialize_map(None)?, aside, given: *given, outcome: Ok(()) };
        record.clone().walk(&mut writer);
        writer.outcome.and_then(|()| writer.map.end())
    }
}

struct Writer<'a, M: SerializeMap> {
    map: M,
    aside: &'a Aside,
    given: u64,
    outcome: Result<(), M::Error>,
}

impl<M: SerializeMap> Writer<'_, M> {
    #[inline(always)]
    fn write<F: Serialize, T>(&mut self, key: Key, shown: impl FnOnce() -> Option<F>) -> Option<T> {
        if self.given & key.bit != 0 && self.outcome.is_ok() {
            self.outcome = self.map.serialize_entry(key.name, &shown()?);
        }
        None
    }
}

impl<M: SerializeMap> Pass for Writer<'_, M> {
    #[inline(always)]
    fn key<F: Form>(&mut self, key: Key, shown: impl FnOnce() -> Option<F>) -> Option<F> {
        self.write(key, shown)
    }

    fn picture(&mut self, key: Key, _: Option<&Texture>) -> Option<Texture> {
        let aside = self.aside;
        self.write(key, || aside.picture(key.name))
    }
}

/// Boxed, since each of serde's layers copies what it hands on.
impl<'de, R: Spelled, X: Deserialize<'de> + Default> Deserialize<'de> for Box<Keys<R, X>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(PhantomData))
    }
}

struct Object<K>(PhantomData<K>);

impl<'de, R: Spelled, X: Deserialize<'de> + Default> Visitor<'de> for Object<Keys<R, X>> {
    type Value = Box<Keys<R, X>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut keys = Box::<Keys<R, X>>::default();
        let sieve = Sieve { map, keys: &mut keys, seen: 0 };
        keys.beside = X::deserialize(MapAccessDeserializer::new(sieve))?;
        Ok(keys)
    }
}

/// Reads the record's keys out of an object, and lets the others through.
struct Sieve<'a, A, R, X> {
    map: A,
    keys: &'a mut Keys<R, X>,
    /// Unlike [`Keys::given`], this counts a key whose value is `null`.
    seen: u64,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de, A: MapAccess<'de>, R: Spelled, X> MapAccess<'de> for Sieve<'_, A, R, X> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(Name(name)) = self.map.next_key()? {
            let (map, seen, aside) = (&mut self.map, &mut self.seen, &mut self.keys.aside);
            let mut reader = Reader { map, name: &name, seen, aside, outcome: None };
            self.keys.record.walk(&mut reader);
            match reader.outcome {
                Some(bit) => self.keys.given |= bit?,
                None => return seed.deserialize((*name).into_deserializer()).map(Some),
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// Reads the value of one key, if it is the record's.
struct Reader<'a, 'de, A: MapAccess<'de>> {
    map: &'a mut A,
    name: &'a str,
    seen: &'a mut u64,
    aside: &'a mut Aside,
    /// The key's bit, or 0 for `null`.
    outcome: Option<Result<u64, A::Error>>,
}

impl<'de, A: MapAccess<'de>> Pass for Reader<'_, 'de, A> {
    #[inline(always)]
    fn key<F: Form>(&mut self, key: Key, _: impl FnOnce() -> Option<F>) -> Option<F> {
        if key.name == self.name { self.read(key) } else { None }
    }

    #[inline(always)]
    fn picture(&mut self, key: Key, _: Option<&Texture>) -> Option<Texture> {
        let Picture(name) = self.key(key, || None)?;
        self.aside.pictures.push((key.name, name));
        None
    }

    fn is_done(&self) -> bool {
        self.outcome.is_some()
    }

    fn outline(&mut self, height: f64) {
        self.aside.outline = Some(height);
    }
}

impl<'de, A: MapAccess<'de>> Reader<'_, 'de, A> {
    #[inline(always)]
    fn read<F: Form>(&mut self, key: Key) -> Option<F> {
        let is_repeated = *self.seen & key.bit != 0;
        *self.seen |= key.bit;
        let mut value = None;
        let read = match is_repeated {
            true => Err(Error::duplicate_field(key.name)),
            false => self.map.next_value().map(|read| value = read),
        };
        self.outcome = Some(read.map(|()| if value.is_some() { key.bit } else { 0 }));
        value
    }
}
