// Plain values, errors and memory: what every other header builds on.
#ifndef BORESIGHT_BASE_H
#define BORESIGHT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Marks the functions that a shared build exports.
#ifndef BORE_API
#if defined(_WIN32) && defined(BORE_BUILDING_DLL)
#define BORE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BORE_API __attribute__((visibility("default")))
#else
#define BORE_API
#endif
#endif

// Marks a struct's first private field. That and all after it may change in any release, and no binding shows them.
#ifdef BORE_GENERATING_BINDINGS
#define BORE_PRIVATE __attribute__((annotate("private")))
#else
#define BORE_PRIVATE
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_NAME_SIZE = 64, ///< Of a name in a definition, with its final 0.
};

/// A position or direction in some joint's coordinates, or in model space.
typedef struct bore_vec3 {
    float x, y, z;
} bore_vec3;

/// A rotation. The identity is (0, 0, 0, 1).
typedef struct bore_quat {
    float x, y, z, w;
} bore_quat;

/// One joint relative to its parent: scale, then rotation, then translation. A pose is an array of these.
typedef struct bore_transform {
    bore_vec3 translation;
    bore_quat rotation;
    bore_vec3 scale;
} bore_transform;

/// An affine transform, as the images of the three axes and of the origin.
typedef struct bore_matrix {
    bore_vec3 x, y, z, origin;
} bore_matrix;

/// A place and the way it faces.
typedef struct bore_frame {
    bore_vec3 position;
    bore_vec3 forward;
    bore_vec3 up;
} bore_frame;

/// A vector that means the same in every engine, whatever its axes.
typedef struct bore_offset {
    float forward, right, up;
} bore_offset;

/// Yaw to the right, then pitch up, then roll clockwise as seen from behind, in degrees.
typedef struct bore_angles {
    float yaw, pitch, roll;
} bore_angles;

typedef enum bore_status {
    BORE_OK,
    BORE_INVALID,       ///< A value is out of range, or settings contradict each other.
    BORE_NOT_FOUND,     ///< A joint, clip, key or file doesn't exist.
    BORE_AMBIGUOUS,     ///< A name fits more than one thing.
    BORE_DAMAGED,       ///< Text or bytes don't follow their format.
    BORE_UNSUPPORTED,   ///< The input is valid, but uses something that this version can't read.
    BORE_TOO_LARGE,     ///< The input is past a documented limit.
    BORE_OUT_OF_MEMORY, ///< The allocator returned NULL.
    BORE_IO_FAILED,     ///< A file couldn't be read or written.
} bore_status;

/// Why a call failed. Every function that takes one accepts NULL, and leaves it alone on success.
typedef struct bore_error {
    bore_status status;
    int32_t line, column; ///< From 1, for an error in settings text; otherwise 0.
    char message[1024];   ///< Names the setting or joint, and says what would be right. UTF-8.
} bore_error;

/// Where warnings go. With `report` NULL they are dropped, and a misspelt key in settings text is an error instead.
typedef struct bore_warnings {
    void (*report)(void *user, const char *message);
    void *user;
} bore_warnings;

/// Replaces malloc and free; zeroed, it stands for them. An object keeps a copy until it is destroyed.
typedef struct bore_allocator {
    void *(*allocate)(void *user, size_t size); ///< Aligned as malloc's result is, or NULL.
    void (*release)(void *user, void *memory);
    void *user;
} bore_allocator;

/// The memory that a rig file or a preset owns, which is released with it. Zeroed, it holds none.
typedef struct bore_storage {
    BORE_PRIVATE void *blocks;
    bore_allocator allocator;
} bore_storage;

/// How to read settings text. NULL or zeroed is fine.
typedef struct bore_read_options {
    const char *file_name; ///< Shown in messages.
    bore_warnings warnings;
    bore_allocator allocator;
} bore_read_options;

/// The library's version, such as "0.2.0".
BORE_API const char *bore_version(void);

#ifdef __cplusplus
}
#endif

#endif
