/* Tests the C library, in the folder that .ci/runtime prepares. LeakSanitizer checks it at its exit. */

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "undercroft.h"

#define CHECK(condition, subject) \
    do { \
        if (!(condition)) { \
            fprintf(stderr, "FAILED line %d, %s: %s (%s)\n", __LINE__, subject, #condition, uc_error()); \
            exit(1); \
        } \
    } while (0)

enum { THREADS = 8, CALLS = 10000, WARM_UP = 100 };

/* A line of maps.tsv, where a file is expected, or of errors.tsv, where a cause is. */
typedef struct {
    char expected[100], pack[100], preset[100], options[200];
    uint64_t seed;
} Case;

static char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0, path);
    *length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(*length + 1, 1);
    CHECK(bytes && fread(bytes, 1, *length, file) == *length, path);
    fclose(file);
    return bytes;
}

static UcProject *open_pack(const char *path) {
    size_t length;
    char *bytes = read_file(path, &length);
    UcProject *project = uc_open((const uint8_t *)bytes, length);
    free(bytes);
    return project;
}

static int failed(const void *result, const char *cause) {
    return !result && strstr(uc_error(), cause);
}

static void check_map(char *json, const char *path) {
    size_t length;
    char *expected = read_file(path, &length);
    CHECK(json && strcmp(json, expected) == 0 && !*uc_error(), path);
    free(expected);
    uc_free(json);
}

static void check_error(char *json, const char *cause) {
    CHECK(failed(json, cause), cause);
}

static void check_table(const char *path, void (*check)(char *json, const char *expected)) {
    FILE *table = fopen(path, "r");
    CHECK(table, path);
    Case row;
    while (fscanf(table, "%99[^\t] %99s %99s %" SCNu64 " %199[^\n] ", row.expected, row.pack, row.preset, &row.seed,
                  row.options) == 5) {
        UcProject *project = open_pack(row.pack);
        check(project ? uc_generate(project, row.preset, row.seed, row.options) : NULL, row.expected);
        uc_close(project);
    }
    CHECK(feof(table) && ftell(table) > 0, path);
    fclose(table);
}

static void check_bad_arguments(UcProject *project) {
    size_t length;
    CHECK(failed(uc_open(NULL, 10), "null"), "pack");
    CHECK(failed(uc_generate(NULL, "grove", 0, NULL), "null"), "project");
    CHECK(failed(uc_generate(project, NULL, 0, NULL), "null"), "preset");
    CHECK(failed(uc_generate(project, "\xff", 0, NULL), "UTF-8"), "preset");
    CHECK(failed(uc_generate(project, "grove", 0, "{\"art\""), "options"), "options");
    CHECK(failed(uc_presets(NULL), "null"), "project");
    CHECK(failed(uc_sheet(project, NULL, &length), "null"), "image");
    CHECK(failed(uc_sheet(project, "nowhere", NULL), "null"), "length");
    CHECK(failed(uc_sheet(project, "nowhere", &length), "nowhere"), "image");
    uc_free(NULL);
    uc_close(NULL);
}

/* Each thread has to get the right maps, and its own errors. */
static void *generate_in_thread(void *project) {
    char name[40];
    snprintf(name, sizeof name, "thread-%p", (void *)name);
    for (int round = 0; round < 10; round++) {
        check_map(uc_generate(project, "grove", 7, NULL), "grove-7.json");
        check_error(uc_generate(project, name, 0, NULL), name);
        check_map(uc_generate(project, "garrison", 1, "{\"art\": true}"), "art.json");
    }
    return NULL;
}

static void check_threads(UcProject *project) {
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++)
        CHECK(pthread_create(&threads[index], NULL, generate_in_thread, project) == 0, "threads");
    for (int index = 0; index < THREADS; index++) pthread_join(threads[index], NULL);
}

/* From AddressSanitizer, for which GCC has no header. */
size_t __sanitizer_get_current_allocated_bytes(void);

/* The library keeps a list of its results, so LeakSanitizer alone would miss one that is never freed. */
static void check_flat_memory(UcProject *project) {
    size_t warm = 0;
    for (int call = 0; call < WARM_UP + CALLS; call++) {
        if (call == WARM_UP) warm = __sanitizer_get_current_allocated_bytes();
        char *json = uc_generate(project, "cavern", (uint64_t)call, "{\"size\": [48, 30]}");
        CHECK(json, "memory");
        uc_free(json);
        check_error(uc_generate(project, "nowhere", 0, NULL), "nowhere");
    }
    CHECK(warm > 0 && __sanitizer_get_current_allocated_bytes() == warm, "memory");
}

int main(void) {
    UcProject *project = open_pack("starter.ucpack");
    CHECK(project, "starter.ucpack");
    check_table("maps.tsv", check_map);
    check_table("errors.tsv", check_error);
    check_bad_arguments(project);
    check_threads(project);
    check_flat_memory(project);
    uc_close(project);
    check_error(uc_presets(project), "closed");
    return 0;
}
