/* Linking this file turns on XRay's flight-recorder mode, which no environment variable can start
 * or flush. It keeps a ring of the latest calls, and writes that at exit. */
#include <stdlib.h>

/* XRay's own headers are C++ only. */
int xray_select_mode(const char *mode) __asm__("__xray_log_select_mode");
int xray_init_mode(const char *mode, const char *options) __asm__("__xray_log_init_mode");
int xray_patch(void) __asm__("__xray_patch");
int xray_finalize(void) __asm__("__xray_log_finalize");
int xray_flush(void) __asm__("__xray_log_flushLog");

__attribute__((xray_never_instrument)) static void write_log(void) {
    xray_finalize();
    xray_flush();
}

__attribute__((constructor, xray_never_instrument)) static void start_recording(void) {
    xray_select_mode("xray-fdr");
    xray_init_mode("xray-fdr", "func_duration_threshold_us=0");
    xray_patch();
    atexit(write_log);
}
