/* Draws the Mandelbrot set twice, on two threads, with a pause between the frames. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 2400, HEIGHT = 48, WORKERS = 2, TILE_ROWS = 6, MAX_STEPS = 500, BLUR_RADIUS = 300 };

/* Each worker fills a band of its own, so the threads share no pixels. */
typedef struct {
    double zoom;
    int first_row;
    unsigned checksum;
} Band;

typedef struct {
    double re, im;
} Point;

/* Called once per pixel: tracing it would make the logs huge. */
__attribute__((xray_never_instrument)) static int escape_time(Point c) {
    double x = c.re;
    double y = c.im;
    int steps = 0;
    while (steps < MAX_STEPS && x * x + y * y < 4) {
        double next_x = x * x - y * y + c.re;
        y = 2 * x * y + c.im;
        x = next_x;
        steps++;
    }
    return steps;
}

static void trace_row(int *pixels, int row, double zoom) {
    double im = (2.0 * row / HEIGHT - 0.8) / zoom;
    for (int column = 0; column < WIDTH; column++)
        pixels[column] = escape_time((Point){(3.0 * column / WIDTH - 1.5) / zoom - 0.7, im});
}

static void blur_row(int *blurred, const int *pixels) {
    for (int column = 0; column < WIDTH; column++) {
        int sum = 0;
        for (int offset = -BLUR_RADIUS; offset <= BLUR_RADIUS; offset++)
            sum += pixels[(column + offset + WIDTH) % WIDTH];
        blurred[column] = sum / (2 * BLUR_RADIUS + 1);
    }
}

static unsigned checksum_row(const int *pixels) {
    unsigned sum = 0;
    for (int column = 0; column < WIDTH; column++)
        sum = sum * 31 + (unsigned)pixels[column];
    return sum;
}

static unsigned render_row(int row, double zoom) {
    int pixels[WIDTH];
    int blurred[WIDTH];
    trace_row(pixels, row, zoom);
    blur_row(blurred, pixels);
    return checksum_row(blurred);
}

static void render_tile(Band *band, int first_row) {
    for (int row = first_row; row < first_row + TILE_ROWS; row++)
        band->checksum ^= render_row(row, band->zoom);
}

static void *render_band(void *argument) {
    Band *band = argument;
    for (int offset = 0; offset < HEIGHT / WORKERS; offset += TILE_ROWS)
        render_tile(band, band->first_row + offset);
    return NULL;
}

static void pause_for_display(void) {
    nanosleep(&(struct timespec){.tv_nsec = 40000000}, NULL);
}

static void *worker(void *argument) {
    Band *band = argument;
    render_band(band);
    pause_for_display();
    band->zoom *= 2;
    /* The tail call: profiles show this render_band beside worker, not as its callee. */
    __attribute__((musttail)) return render_band(band);
}

static unsigned render_frames(void) {
    pthread_t threads[WORKERS];
    Band bands[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        bands[i] = (Band){.zoom = 1, .first_row = i * HEIGHT / WORKERS};
        if (pthread_create(&threads[i], NULL, worker, &bands[i]) != 0)
            abort();
    }
    unsigned checksum = 0;
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(threads[i], NULL);
        checksum ^= bands[i].checksum;
    }
    return checksum;
}

/* Clang emits custom events only from functions marked this way. */
__attribute__((xray_always_instrument)) int main(void) {
    static const char event[] = "start rendering";
    __xray_customevent(event, sizeof event - 1);
    printf("%08x\n", render_frames());
    return 0;
}
