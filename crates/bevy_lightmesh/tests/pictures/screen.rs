//! An app that draws into an image.

use std::sync::mpsc::channel;
use std::time::Duration;

use bevy::app::Plugins;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use lightmesh_render::Picture;

/// Each frame lasts a thirtieth of a second.
#[derive(Deref, DerefMut)]
pub struct Screen {
    #[deref]
    app: App,
    pub image: Handle<Image>,
}

impl Screen {
    pub fn new<M>([width, height]: [u32; 2], plugins: impl Plugins<M>) -> Self {
        let bevy = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(AssetPlugin { file_path: "../../examples".into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins(bevy).add_plugins(plugins);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 30));
        let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let target = RenderTarget::from(image.clone());
        app.add_observer(move |added: On<Add, Camera>, mut commands: Commands| {
            commands.entity(added.entity).insert(target.clone());
        });
        app.finish();
        app.cleanup();
        Self { app, image }
    }

    /// Runs frames until what has been spawned is drawn, and gives that.
    pub fn shoot(&mut self) -> Picture {
        (0..3).for_each(|_| self.update());
        let (sender, shots) = channel();
        let screenshot = Screenshot::image(self.image.clone());
        self.world_mut().spawn(screenshot).observe(move |shot: On<ScreenshotCaptured>| {
            sender.send(shot.image.clone()).expect("the shot is awaited");
        });
        let mut frames = (0..1000).filter_map(|_| {
            self.update();
            self.finish_drawing();
            shots.try_recv().ok()
        });
        let image: Image = frames.next().expect("the screenshot arrives");
        Picture::from_rgba(image.size().into(), &image.data.expect("it has pixels"))
    }

    pub fn finish_drawing(&self) {
        let device = self.world().resource::<bevy::render::renderer::RenderDevice>();
        let until_idle = bevy::render::render_resource::PollType::wait_indefinitely();
        device.poll(until_idle).expect("the device works");
    }
}
