//! Moving hard lights of radius 100 px at 1920 × 1080, on a level as wide as the screen. A frame
//! lasts from moving the lights until the GPU is idle, so casting and drawing do not overlap.

use bench_harness::{Figure, Target, levels, race, row, seconds};
use fastrand::Rng;
use lightmesh::{Camera, Color, Light, Lighting, Point};
use lightmesh_wgpu::{Offscreen, wgpu};

const SIZE: [u32; 2] = [1920, 1080];
const BUDGET: f64 = 8e-3;

fn screen(device: &wgpu::Device) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Ok(mut gpu) = Offscreen::new() else {
        eprintln!("Not run: the GPU benchmark, which needs an adapter.");
        return Ok(());
    };
    gpu.renderer.precise = false;
    let (adapter, device) = (gpu.adapter().clone(), gpu.device().clone());
    let (input, view) =
        (levels::real("iron").unwrap_or_else(|| levels::cave(256)), screen(&device));
    let (scene, bounds) = (input.level.scene()?, input.level.frame().ok_or("it has no bounds")?);
    let pixel = bounds.size().x / f64::from(SIZE[0]);
    let camera = Camera::new(bounds.center(), SIZE.map(|side| f64::from(side) * pixel));
    for (count, antialias) in [(1000, true), (1000, false), (10_000, true), (10_000, false)] {
        let job =
            format!("{count} hard lights, {}", if antialias { "antialiased" } else { "aliased" });
        if !bench_harness::is_wanted(&job) {
            continue;
        }
        let (mut lighting, mut random, mut homes) =
            (Lighting::new(), Rng::with_seed(8), Vec::new());
        while homes.len() < count {
            let home = camera.to_scene([1, 1], false).apply([random.f64(), random.f64()]);
            if !scene.is_solid(home)? {
                let color = Color::from([(); 3].map(|()| random.f32() * 100.0 / count as f32));
                homes.push((lighting.add(Light::new(home, 100.0 * pixel).color(color))?, home));
            }
        }
        gpu.renderer.antialias = antialias;
        let (mut angle, mut casting) = (0.0, f64::INFINITY);
        let [whole] = race([&mut || {
            angle += 0.1;
            let start = std::time::Instant::now();
            let sway = Point::from_angle(angle) * (0.5 * pixel);
            for &(id, home) in &homes {
                lighting
                    .edit(id, |light| light.position = home + sway)
                    .expect("the light is sound");
            }
            let frame = lighting.frame(&scene, camera).expect("the camera is sound");
            let cast = start.elapsed().as_secs_f64();
            casting = casting.min(cast);
            assert!(frame.lights.lights.len() > count * 9 / 10);
            cast + seconds(|| {
                let target = lightmesh_wgpu::Target::new(&view);
                gpu.renderer.render(&frame, camera, target).expect("the frame fits");
                device.poll(wgpu::PollType::wait_indefinitely()).expect("the device works");
            })
        }]);
        let (input, whole) = (format!("{}, {}", input.name, adapter.name), Figure::Seconds(whole));
        row(&job, &input, whole, ("its visibility alone", Figure::Seconds(casting)), Target::None);
        if count == 10_000 && adapter.device_type != wgpu::DeviceType::Cpu {
            row(&job, &input, whole, ("the budget", Figure::Seconds(BUDGET)), Target::Within(1.0));
        }
    }
    Ok(())
}
