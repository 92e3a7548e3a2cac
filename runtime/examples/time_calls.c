/* The C side of runtime/bench: prints the mean seconds that a map and its JSON take. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "undercroft.h"

static void fail(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

static UcProject *open_pack(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) fail("cannot read the pack");
    size_t length = (size_t)ftell(file);
    rewind(file);
    uint8_t *pack = malloc(length);
    if (!pack || fread(pack, 1, length, file) != length) fail("cannot read the pack");
    fclose(file);
    UcProject *project = uc_open(pack, length);
    free(pack);
    if (!project) fail(uc_error());
    return project;
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    if (count != 4) fail("usage: time_calls PACK PRESET SEEDS");
    UcProject *project = open_pack(arguments[1]);
    uint64_t seeds = strtoull(arguments[3], NULL, 10);
    double began = seconds();
    for (uint64_t seed = 0; seed < seeds; seed++) {
        char *json = uc_generate(project, arguments[2], seed, NULL);
        if (!json) fail(uc_error());
        uc_free(json);
    }
    printf("%.9f\n", (seconds() - began) / (double)seeds);
    uc_close(project);
    return 0;
}
