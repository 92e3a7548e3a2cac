/* Undercroft's generators, for any game. docs/runtime.md has the options, and docs/formats.md the map file.
 *
 * Text is UTF-8 and ends with a zero. A function that fails gives NULL, and uc_error says why.
 * Any function may be called from any thread, and one project from several at once. */
#ifndef UNDERCROFT_H
#define UNDERCROFT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct UcProject UcProject;

/* Opens the bytes that `undercroft pack` wrote. They are not needed afterwards. */
UcProject *uc_open(const uint8_t *pack, size_t length);

/* The map file of a preset and a seed, as JSON. For a world with no `place` it is the world file.
 * `options` is a JSON object, or NULL. Free the result with uc_free. */
char *uc_generate(const UcProject *project, const char *preset, uint64_t seed, const char *options);

/* The names of the presets, as a JSON array. Free it with uc_free. */
char *uc_presets(const UcProject *project);

/* The PNG of a sheet, by the `image` that a map's art gives it. Its size in bytes goes to `length`.
 * Free it with uc_free. */
char *uc_sheet(const UcProject *project, const char *image, size_t *length);

/* Why this thread's last call failed, or "" if it did not. It lasts until the thread's next call of
 * any function but uc_error and uc_free. */
const char *uc_error(void);

/* So many zeroed bytes, for a WebAssembly host to put its arguments in. Free them with uc_free. */
char *uc_alloc(size_t length);

/* Frees a result. NULL, and whatever is no result, is left alone. */
void uc_free(char *result);

/* Closes a project. Calls that are under way finish, and later ones fail. NULL is left alone. */
void uc_close(UcProject *project);

#ifdef __cplusplus
}
#endif

#endif
