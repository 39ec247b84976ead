//! Scenes, their edits and their questions.

use lightmesh::{
    Eye, Hit, Occluder, OccluderId, Point, Rect, Region, Scene, SceneBuilder, Transform,
};
use wasm_bindgen::prelude::*;

use crate::region;
use crate::wire::{
    Flat, Input, Patch, Put, Reply, Result, Take, at_item, input, reply, reply_with, take,
};

impl Take for SceneBuilder {
    fn take(input: &mut Input) -> Self {
        let (bounds, weld, occluders): (Option<Rect>, f64, Vec<Occluder>) = input.take();
        bounds.into_iter().fold(Scene::builder().weld(weld).occluders(occluders), Self::bounds)
    }
}

impl Put for Hit {
    fn put(&self, out: &mut Vec<f64>) {
        (self.point, self.normal, self.distance, self.occluder).put(out);
    }
}

/// A copy of `eye` that stands elsewhere.
fn moved(eye: &Eye, position: [f64; 2]) -> Eye {
    let mut eye = Eye::from(eye);
    eye.position = Point::new(position[0], position[1]);
    eye
}

#[wasm_bindgen]
pub struct RawScene(pub(crate) Scene);

impl RawScene {
    fn for_each_view(
        &self,
        args: &[f64],
        points: &[f64],
        visit: &mut dyn FnMut(&Region),
    ) -> Result<()> {
        let (eye, mut region) = (take(args), Region::default());
        for (index, &position) in points.as_chunks().0.iter().enumerate() {
            self.0.view_into(moved(&eye, position), &mut region).map_err(at_item(index))?;
            visit(&region);
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl RawScene {
    #[wasm_bindgen(constructor)]
    pub fn new(args: &[f64]) -> Result<Self> {
        Ok(Self(take::<SceneBuilder>(args).build()?))
    }

    pub fn facts(&self) -> Reply {
        reply((self.0.bounds(), self.0.weld(), self.0.contact_tolerance(), self.0.revision()))
    }

    pub fn ids(&self) -> Reply {
        reply(self.0.occluders().map(|(id, _)| id).collect::<Vec<_>>())
    }

    pub fn tagged(&self, args: &[f64]) -> Reply {
        reply(self.0.tagged(&take::<String>(args)).collect::<Vec<_>>())
    }

    pub fn occluder(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.occluder(take(args))?))
    }

    pub fn add(&mut self, args: &[f64]) -> Result {
        Ok(reply(self.0.add(take(args))?))
    }

    pub fn remove(&mut self, args: &[f64]) -> Result<()> {
        Ok(self.0.remove(take(args)).map(drop)?)
    }

    pub fn place(&mut self, args: &[f64]) -> Result<()> {
        let (id, transform) = take(args);
        Ok(self.0.place(id, transform)?)
    }

    pub fn reshape(&mut self, args: &[f64]) -> Result<()> {
        let (id, shape) = take(args);
        Ok(self.0.reshape(id, shape)?)
    }

    pub fn place_each(&mut self, args: &[f64], poses: &[f64]) -> Result<()> {
        let moves = take::<Vec<OccluderId>>(args).into_iter().zip(poses.as_chunks().0);
        moves.enumerate().try_for_each(|(index, (id, &[x, y, angle]))| {
            self.0.place(id, Transform::pose([x, y], angle)).map_err(at_item(index))
        })
    }

    pub fn set_rules(&mut self, args: &[f64]) -> Result<()> {
        let mut input = input(args);
        let id = input.take();
        Ok(self.0.set_rules(id, self.0.occluder(id)?.rules.patched(&mut input))?)
    }

    pub fn settle(&mut self) -> Result<()> {
        Ok(self.0.settle()?)
    }

    pub fn settle_if_due(&mut self) -> Result<bool> {
        Ok(self.0.settle_if_due()?)
    }

    pub fn view(&self, args: &[f64]) -> Result {
        region::make(|region| Ok(self.0.view_into(take::<Eye>(args), region)?))
    }

    pub fn outline(&self, args: &[f64]) -> Result {
        region::outline(|region| Ok(self.0.view_into(take::<Eye>(args), region)?))
    }

    /// A slot's region with its stamp renewed, if it is current.
    pub fn renew(&self, slot: usize) -> Option<Reply> {
        region::with(slot, |region| self.0.is_current(region)).then(|| region::pack(slot))
    }

    pub fn areas(&self, args: &[f64], points: &[f64]) -> Result<Vec<f64>> {
        let mut areas = Vec::with_capacity(points.len() / 2);
        self.for_each_view(args, points, &mut |region| areas.push(region.area()))?;
        Ok(areas)
    }

    pub fn measures(&self, args: &[f64], points: &[f64]) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        self.for_each_view(args, points, &mut |it| values.extend(it.measures().values()))?;
        Ok(values)
    }

    pub fn outlines(&self, args: &[f64], points: &[f64]) -> Result {
        let (mut outline, mut starts, mut outcome) = (Vec::new(), vec![0], Ok(()));
        let address = reply_with(|out| {
            out.push(0.0);
            outcome = self.for_each_view(args, points, &mut |region| {
                region.outline_into(&mut outline);
                Flat(&outline).put_bare(out);
                starts.push(out.len() - 1);
            });
            out[0] = (out.len() - 1) as f64;
            starts.put(out);
        });
        outcome.map(|()| address)
    }

    pub fn sees(&self, args: &[f64]) -> Result<bool> {
        let (eye, target, height): (Eye, Point, Option<f64>) = take(args);
        let height = height.or(eye.target_height).unwrap_or(eye.height);
        Ok(self.0.sees_at_height(eye, target, height)?)
    }

    pub fn sees_each(&self, args: &[f64], lines: &[f64]) -> Result<Vec<u8>> {
        let eye = take(args);
        let sees = |(index, &[x, y, to_x, to_y]): (usize, &[f64; 4])| {
            self.0.sees(moved(&eye, [x, y]), [to_x, to_y]).map(u8::from).map_err(at_item(index))
        };
        lines.as_chunks().0.iter().enumerate().map(sees).collect()
    }

    pub fn visible_targets(&self, args: &[f64], targets: &[f64]) -> Result {
        Ok(reply(self.0.visible_targets(take::<Eye>(args), targets.as_chunks::<2>().0)?))
    }

    pub fn who_sees_whom(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.who_sees_whom(&take::<Vec<Eye>>(args))?.as_flattened()))
    }

    pub fn raycast(&self, args: &[f64]) -> Result {
        let (eye, direction): (Eye, Point) = take(args);
        Ok(reply(self.0.raycast(eye, direction)?))
    }

    pub fn is_solid(&self, args: &[f64]) -> Result<bool> {
        Ok(self.0.is_solid(take::<Eye>(args))?)
    }

    pub fn is_on_wall(&self, args: &[f64]) -> Result<bool> {
        Ok(self.0.is_on_wall(take::<Eye>(args))?)
    }

    pub fn triangles(&self) -> Reply {
        reply(Flat(&self.0.triangles().flatten().collect::<Vec<_>>()))
    }
}
