/* Linked into every C and C++ program. It leaves the student's own code as it was written. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The meter, for a program that holds many edits: see Meter in model/protocol.ts. Each report is a line on standard
   error that begins with character 5. They are written at once, because the program may crash at any point. */
int rollgrade_variant;
static long passes, max_passes, reported_passes;
static char is_passed[1 << 16];

void rollgrade_pass(int site) {
    if (!is_passed[site & 0xffff]) fprintf(stderr, "\005site %d\n", site);
    is_passed[site & 0xffff] = 1;
    if (++passes > max_passes) {
        fprintf(stderr, "\005passes %ld\n\005overrun\n", passes);
        _Exit(1);
    }
    if (passes > reported_passes) {
        reported_passes = passes * 2 < max_passes ? passes * 2 : max_passes;
        fprintf(stderr, "\005passes %ld\n", reported_passes);
    }
}

/* Called in place of a function that a given file needs and the student has not written. */
void rollgrade_missing(const char *name) {
    fprintf(stderr, "\005missing %s\n", name);
    _Exit(1);
}

/* Away from a terminal, C holds its output back, so that a prompt would come only after its answer. */
__attribute__((constructor(101))) static void start(void) {
    const char *meter = getenv("ROLLGRADE_METER");
    setvbuf(stdout, NULL, _IONBF, 0);
    if (!meter || sscanf(meter, "%d %ld", &rollgrade_variant, &max_passes) != 2) max_passes = 0x7fffffff;
}

#ifdef __cplusplus
}
#endif
