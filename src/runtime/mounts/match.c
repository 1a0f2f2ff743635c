// Matches weapons to mounts, by their guns' nodes and their own names.
#include "boresight/mounts.h"

#include "base/error.h"

#include <string.h>

/// A bit for each of a rig file's mounts.
typedef uint32_t mount_set;

/// The mounts that suit a weapon.
typedef struct candidates {
    mount_set mounts;
    int rank; ///< The lowest chooses first.
} candidates;

typedef struct matching {
    const bore_rig_file *file;
    bore_mount_request *requests;
    int32_t count;
} matching;

bore_mount_request bore_default_mount_request(void) {
    return (bore_mount_request){.muzzle = BORE_AUTOMATIC, .mount = BORE_AUTOMATIC};
}

static const char *name_of(const bore_mount_request *request) {
    return request->weapon_name ? request->weapon_name : "";
}

static bool is_separate(const bore_mount_def *mount) {
    return mount->attachment.joint.name[0] != '\0';
}

static bool has_joint_named(const bore_skeleton *skeleton, const char *name) {
    for (int32_t joint = 0; name[0] && joint < bore_skeleton_joint_count(skeleton); joint++) {
        if (strncmp(bore_skeleton_name(skeleton, joint), name, BORE_NAME_SIZE - 1) == 0) {
            return true;
        }
    }
    return false;
}

/// Leaves `mounts` as they are where none of them is among `wanted`.
static bool narrow(mount_set *mounts, mount_set wanted) {
    bool any = (*mounts & wanted) != 0;
    *mounts &= any ? wanted : *mounts;
    return any;
}

/// A separate gun wants a mount for one, and of those its own; then the weapon's name decides. With no name to go by,
/// the first mount serves, or any separate gun's.
static candidates candidates_for(const bore_rig_file *file, const bore_mount_request *request) {
    const bore_skeleton *gun = request->gun;
    const char *name = name_of(request);
    mount_set separate = 0, for_gun = 0, holds_name = 0, has_name = 0;
    for (int32_t i = 0; i < file->mount_count; i++) {
        const bore_mount_def *mount = &file->mounts[i];
        separate |= (mount_set)is_separate(mount) << i;
        for_gun |= (mount_set)(gun && has_joint_named(gun, mount->gun.name)) << i;
        holds_name |= (mount_set)bore_setup_mount_suits(mount->name, name) << i;
        has_name |= (mount_set)(name[0] && bore_same_folded(mount->name, name)) << i;
    }
    candidates found = {.mounts = (1U << file->mount_count) - 1};
    bool named = gun && narrow(&found.mounts, separate) && narrow(&found.mounts, for_gun);
    named = narrow(&found.mounts, has_name) || narrow(&found.mounts, holds_name) || named;
    if (!named) {
        found.mounts &= 1 | separate;
        found.rank = BORE_MAX_MOUNTS + 1;
    }
    for (int32_t i = 0; named && i < file->mount_count; i++) {
        found.rank += (int)(found.mounts >> i & 1);
    }
    return found;
}

/// Weapons of one name may share the character's own gun.
static bool is_free(const matching *all, const bore_mount_request *request, int32_t mount) {
    for (const bore_mount_request *other = all->requests; other < all->requests + all->count; other++) {
        if (other->mount == mount &&
            (is_separate(&all->file->mounts[mount]) || strcmp(name_of(other), name_of(request)) != 0)) {
            return false;
        }
    }
    return true;
}

/// The mount that its gun already has; or else the first candidate that is free; or else the first.
static int32_t choose(const matching *all, const bore_mount_request *request, mount_set among) {
    for (const bore_mount_request *other = all->requests; other < all->requests + all->count; other++) {
        if (request->gun && other->gun && other->gun_id == request->gun_id && other->mount != BORE_AUTOMATIC) {
            return other->mount;
        }
    }
    int32_t first = BORE_AUTOMATIC;
    for (int32_t mount = 0; mount < all->file->mount_count; mount++) {
        if ((among >> mount & 1) == 0) {
            continue;
        }
        if (is_free(all, request, mount)) {
            return mount;
        }
        first = first == BORE_AUTOMATIC ? mount : first;
    }
    return first;
}

/// Those with the fewest to choose from go first, so that "rifle" leaves "sniper rifle" its own.
static void match_by_name(const matching *all) {
    for (int rank = 1; rank <= BORE_MAX_MOUNTS + 1; rank++) {
        for (bore_mount_request *request = all->requests; request < all->requests + all->count; request++) {
            if (request->mount == BORE_AUTOMATIC) {
                candidates found = candidates_for(all->file, request);
                request->mount = found.rank == rank ? choose(all, request, found.mounts) : BORE_AUTOMATIC;
            }
        }
    }
}

static bool match_by_muzzle(const bore_rig_file *file, const bore_skeleton *skeleton, bore_mount_request *request,
                            bore_error *error) {
    if (request->muzzle < 0 || request->muzzle >= bore_skeleton_joint_count(skeleton)) {
        return bore_fail(error, BORE_INVALID, "The muzzle is %d, which is no joint of the character.", request->muzzle);
    }
    for (int32_t mount = 0; mount < file->mount_count; mount++) {
        if (bore_skeleton_find(skeleton, file->mounts[mount].muzzle.joint.name, NULL) == request->muzzle) {
            request->mount = mount;
            return true;
        }
    }
    bore_joint name = bore_skeleton_reference(skeleton, request->muzzle);
    return bore_fail(error, BORE_NOT_FOUND,
                     "None of the rig's mounts has its muzzle on \"%s\". Leave out the rig to have one found, or "
                     "change a mount's muzzle.joint.",
                     name.name);
}

bool bore_match_mounts(const bore_rig_file *file, const bore_skeleton *skeleton, bore_mount_request *requests,
                       int32_t count, bore_error *error) {
    if (!file || !skeleton || !requests || count < 0) {
        return bore_fail(error, BORE_INVALID, "Matching mounts needs a rig file, a skeleton and the requests.");
    }
    if (file->mount_count < 1 || file->mount_count > BORE_MAX_MOUNTS) {
        return bore_fail(error, BORE_INVALID,
                         "The rig has no mount. Add one that names the weapon's node: "
                         "\"mounts\": [{\"muzzle\": {\"joint\": \"NAME\"}}].");
    }
    for (bore_mount_request *request = requests; request < requests + count; request++) {
        if (request->mount < BORE_AUTOMATIC || request->mount >= file->mount_count) {
            return bore_fail(error, BORE_NOT_FOUND, "There is no mount %g, counting from 1: the rig has %d.",
                             request->mount + 1.0, file->mount_count);
        }
        if (request->mount == BORE_AUTOMATIC && request->muzzle != BORE_AUTOMATIC &&
            !match_by_muzzle(file, skeleton, request, error)) {
            return false;
        }
    }
    match_by_name(&(matching){file, requests, count});
    return true;
}
