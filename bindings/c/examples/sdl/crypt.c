// Walks a torch through a level with the arrow keys. SDL draws the art, and a light map lights it.
//   cc crypt.c -I ../../include $(sdl2-config --cflags --libs) -L TARGET -llightmesh_c
//   ./a.out examples/crypt.tmx
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#include "lightmesh.h"

enum { WIDTH = 960, HEIGHT = 540, MAP_WIDTH = WIDTH / 2, MAP_HEIGHT = HEIGHT / 2, ZOOM = 3 };
static const double SPEED = 60, RADIUS = 4;

static void check(LmResult result) {
  if (result != LM_RESULT_OK) {
    fprintf(stderr, "%s\n", lm_error_message());
    exit(EXIT_FAILURE);
  }
}

static void *need(void *made) {
  if (!made) {
    fprintf(stderr, "%s\n", SDL_GetError());
    exit(EXIT_FAILURE);
  }
  return made;
}

static SDL_Texture *copy_texture(SDL_Renderer *screen, const LmLighting *lighting, uint32_t number) {
  uint32_t width, height;
  size_t count;
  LmResult result = lm_lighting_texture(lighting, number, &width, &height, NULL, 0, &count);
  if (result != LM_RESULT_TOO_SMALL) check(result);
  uint8_t *rgba = need(SDL_malloc(count));
  check(lm_lighting_texture(lighting, number, &width, &height, rgba, count, &count));
  SDL_Texture *texture = need(SDL_CreateTexture(screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(texture, NULL, rgba, 4 * width);
  SDL_free(rgba);
  return texture;
}

static SDL_FRect on_screen(LmRect area, LmPoint center) {
  return (SDL_FRect){WIDTH / 2 + ZOOM * (area.min.x - center.x), HEIGHT / 2 + ZOOM * (area.min.y - center.y),
             ZOOM * (area.max.x - area.min.x), ZOOM * (area.max.y - area.min.y)};
}

static LmPoint walk(const LmScene *scene, LmPoint from, double seconds) {
  const Uint8 *keys = SDL_GetKeyboardState(NULL);
  int right = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], down = keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP];
  double step = SPEED * seconds * (right && down ? 0.707 : 1);
  LmWalker walker = lm_walker_default();
  LmMove moved;
  walker.radius = RADIUS;
  check(lm_scene_move_and_slide(scene, &walker, from, (LmPoint){from.x + right * step, from.y + down * step}, &moved));
  return moved.position;
}

static bool is_playing(void) {
  SDL_Event event;
  while (SDL_PollEvent(&event)) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return false;
  }
  return true;
}

int main(int count, char **arguments) {
  LmLevel *level;
  LmScene *scene;
  LmLighting *lighting;
  LmViewport *viewport;
  LmFog *fog;
  LmRenderer *renderer;
  LmBackground ground;
  bool has_ground;
  check(lm_level_read(count > 1 ? arguments[1] : "examples/crypt.tmx", NULL, &level));
  check(lm_level_scene(level, &scene));
  check(lm_level_lighting(level, &lighting));
  check(lm_lighting_background(lighting, &has_ground, &ground));
  check(lm_viewport_new(&viewport));
  check(lm_fog_new(2, &fog));
  check(lm_renderer_new(&renderer));

  LmLight torch = lm_light_at((LmPoint){60, 70}, 90);
  LmLightId torch_id;
  torch.color = (LmColor){1, 0.62f, 0.3f};
  torch.source_radius = 1.5;
  torch.soak = 10;
  torch.flicker = 0.15f;
  check(lm_lighting_add(lighting, &torch, &torch_id));

  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window *window = need(SDL_CreateWindow("Lightmesh", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0));
  SDL_Renderer *screen = need(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
  SDL_Texture *art = has_ground ? copy_texture(screen, lighting, ground.picture) : NULL;
  SDL_Texture *light = need(SDL_CreateTexture(screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, MAP_WIDTH, MAP_HEIGHT));
  SDL_SetTextureBlendMode(light, SDL_BLENDMODE_MOD);
  SDL_SetTextureScaleMode(light, SDL_ScaleModeLinear);

  static uint8_t texels[4 * MAP_WIDTH * MAP_HEIGHT];
  for (double last = 0, now; is_playing(); last = now) {
    now = SDL_GetTicks64() / 1000.0;
    LmPoint hero = torch.position = walk(scene, torch.position, SDL_min(now - last, 0.1));
    LmViewer viewer = lm_viewer_new(lm_eye_at(hero));
    viewer.eye.range = 200;
    viewer.soak = 10;
    check(lm_lighting_set(lighting, torch_id, &torch));
    check(lm_lighting_set_time(lighting, now));
    check(lm_viewport_set_viewers(viewport, &viewer, 1));
    check(lm_viewport_explore(viewport, lighting, scene, fog));

    LmCamera camera = {hero, {WIDTH / ZOOM, HEIGHT / ZOOM}, 0};
    check(lm_renderer_light_map_into(renderer, lighting, scene, viewport, fog, camera, MAP_WIDTH, MAP_HEIGHT, texels, sizeof texels));
    SDL_UpdateTexture(light, NULL, texels, 4 * MAP_WIDTH);

    SDL_FRect whole = on_screen(ground.area, hero);
    SDL_FRect body = on_screen((LmRect){{hero.x - 3, hero.y - 3}, {hero.x + 3, hero.y + 3}}, hero);
    SDL_SetRenderDrawColor(screen, 255, 255, 255, 255);
    SDL_RenderClear(screen);
    if (art) SDL_RenderCopyF(screen, art, NULL, &whole);
    SDL_RenderCopy(screen, light, NULL, NULL);
    SDL_RenderFillRectF(screen, &body);
    SDL_RenderPresent(screen);
  }

  printf("%.1f %.1f\n", torch.position.x, torch.position.y);
  SDL_Quit();
  lm_renderer_free(renderer);
  lm_fog_free(fog);
  lm_viewport_free(viewport);
  lm_lighting_free(lighting);
  lm_scene_free(scene);
  lm_level_free(level);
  return 0;
}
