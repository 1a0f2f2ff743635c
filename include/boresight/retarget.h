// Clips from files of their own, as Mixamo and Unity deliver them: makes them play on a character whose joints have the
// same names.
#ifndef BORESIGHT_RETARGET_H
#define BORESIGHT_RETARGET_H

#include "setup.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One file's clips. Everything is read during the call alone.
typedef struct bore_retarget_def {
    const bore_skeleton *character;
    const bore_skeleton *source; ///< The file's own, in any unit and with any axis up. Its rest pose may be any pose.
    int32_t clip_count;
    const bore_clip *const *clips; ///< Made for `source`.
    /// Optional; a path will do. It is in messages, and without its extension it names a clip whose own name is an
    /// exporter's, such as "mixamo.com" or "Take 001".
    const char *file_name;
    int32_t taken_count;
    const char *const *taken_names; ///< Of the clips that the character has. A new one with such a name gets a number.
    bore_warnings warnings;
    bore_allocator allocator;
} bore_retarget_def;

BORE_API bore_retarget_def bore_default_retarget_def(void);

/// Fills `clips`, which has room for `clip_count`, with new ones for the character, to release with bore_clip_destroy.
/// An entry is NULL where its clip drives none of the character's joints. A character of other proportions keeps
/// its bones' lengths, so a clip that only stretches them drives nothing; one of the same build stretches with the
/// clip. Fails, with every entry NULL, where no clip is left, or where they are for another skeleton: the error then
/// names the joints that differ.
BORE_API bool bore_retarget_clips(const bore_retarget_def *def, bore_clip **clips, bore_error *error);

#ifdef __cplusplus
}
#endif

#endif
