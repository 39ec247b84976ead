//! Where the sun stands, and hours of sun.

use lightmesh::{Date, Point, Progress, Sensor, Sky, Sun, Sunshine, Surface};
use wasm_bindgen::prelude::*;

use crate::scene::RawScene;
use crate::wire::{Input, Put, Result, choice, input, like, reply, take};

choice!(Surface: Ground, Roof, Facade, Air, Indoors);
like!(Date as (i32, u32, u32), |(year, month, day)| Date::new(year, month, day), |it| {
    (it.year, it.month, it.day)
});
like!(Sensor as (Point, Option<f64>), |(position, height)| Sensor { position, height }, |it| {
    (it.position, it.height)
});

impl Put for Sunshine {
    fn put(&self, out: &mut Vec<f64>) {
        let Self { sun_hours, shade_hours, height, surface, occluder } = self;
        ((sun_hours, shade_hours, height), surface, occluder).put(out);
    }
}

impl Put for Sky {
    fn put(&self, out: &mut Vec<f64>) {
        let [east, north] = self.axes();
        (self.place(), east, north).put(out);
    }
}

fn sky(input: &mut Input) -> Result<Sky> {
    Ok(Sky::over(input.take::<Point>())?.compass(input.take::<Point>(), input.take::<Point>()))
}

#[wasm_bindgen]
pub fn sky_sun_at(args: &[f64], unix_time: f64) -> Result {
    Ok(reply(sky(&mut input(args))?.sun_at(unix_time)?))
}

#[wasm_bindgen]
pub fn sky_path(args: &[f64]) -> Result {
    let mut input = input(args);
    Ok(reply(sky(&mut input)?.path(input.take(), input.take(), input.take())?))
}

#[wasm_bindgen]
impl RawScene {
    pub fn sun_hours(&self, args: &[f64]) -> Result {
        let (sensors, mut suns, height): (Vec<Sensor>, Vec<(Sun, f64)>, Option<f64>) = take(args);
        if let Some(height) = height {
            suns.iter_mut().for_each(|(sun, _)| sun.default_height = height);
        }
        Ok(reply(self.0.sun_hours(&sensors, &suns, &Progress::new())?))
    }

    pub fn facades(&self, args: &[f64]) -> Result {
        let (spacing, height) = take(args);
        Ok(reply(self.0.facades(spacing, &Sun::new(0.0, 0.0).default_height(height))?))
    }

    pub fn shadows_by_occluder(&self, args: &[f64]) -> Result {
        Ok(reply(self.0.shadows_by_occluder(&take(args))?))
    }
}
