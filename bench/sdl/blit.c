// The crowd of bench/src/pictures/scenes.rs, through SDL2's software blitter.
// It takes a sheet of 128 by 48 pixels, and prints its best frame in nanoseconds.

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 16, KINDS = 8, SPRITES = 10000, FRAMES = 10 };

static void blit(SDL_Surface *cell, SDL_Surface *screen, int x, int y) {
    SDL_Rect place = {x, y, SIDE, SIDE};
    SDL_BlitSurface(cell, NULL, screen, &place);
}

static double best_frame(Uint8 *sheet, int run_lengths) {
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Surface *cells[3][KINDS];
    for (int row = 0; row < 3; row++) {
        for (int kind = 0; kind < KINDS; kind++) {
            Uint8 *corner = sheet + 4 * SIDE * (row * SIDE * KINDS + kind);
            SDL_Surface *cell = SDL_CreateRGBSurfaceWithFormatFrom(corner, SIDE, SIDE, 32, 4 * SIDE * KINDS, SDL_PIXELFORMAT_RGBA32);
            // The first row is opaque, and is only copied.
            cells[row][kind] = SDL_ConvertSurfaceFormat(cell, row ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888, 0);
            SDL_SetSurfaceBlendMode(cells[row][kind], row ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
            SDL_SetSurfaceRLE(cells[row][kind], row && run_lengths);
        }
    }
    double best = 1e18;
    for (int frame = 0; frame < FRAMES; frame++) {
        Uint64 start = SDL_GetPerformanceCounter();
        for (int layer = 0; layer < 2; layer++) {
            for (int y = 0; y < HEIGHT / SIDE; y++) {
                for (int x = 0; x < WIDTH / SIDE; x++) {
                    blit(cells[layer][(x + 3 * y) % KINDS], screen, x * SIDE, y * SIDE);
                }
            }
        }
        for (int n = 0; n < SPRITES; n++) {
            blit(cells[2][n % KINDS], screen, (n * 7919 + frame * 3) % (WIDTH - SIDE), (n * 4513 + frame) % (HEIGHT - SIDE));
        }
        double taken = 1e9 * (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
        best = taken < best ? taken : best;
    }
    return best;
}

int main(void) {
    static Uint8 sheet[4 * SIDE * KINDS * SIDE * 3];
    if (fread(sheet, sizeof sheet, 1, stdin) != 1) {
        return 1;
    }
    double plain = best_frame(sheet, 0), with_runs = best_frame(sheet, 1);
    printf("%f", plain < with_runs ? plain : with_runs);
    return 0;
}
